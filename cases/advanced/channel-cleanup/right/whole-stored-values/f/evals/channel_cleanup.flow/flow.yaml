summary: Archive and clean a channel
schema:
  type: object
  required: [channel]
  properties:
    channel: {type: string}
value:
  modules:
    - id: messages
      value:
        type: script
        path: f/chat/list_messages
        input_transforms:
          channel: {type: javascript, expr: flow_input.channel}
    - id: archive
      value:
        type: script
        path: f/chat/archive_messages
        input_transforms:
          channel: {type: javascript, expr: flow_input.channel}
          messages: {type: javascript, expr: results.messages}
    - id: pick
      value:
        type: rawscript
        language: python3
        content: |
          def main(messages: list[dict]) -> list[int]:
              return sorted(m["id"] for m in messages if m["flagged"] and not m["pinned"])
        input_transforms:
          messages: {type: javascript, expr: results.messages}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.pick}
        skip_failures: true
        modules:
          - id: number
            value:
              type: rawscript
              language: python3
              content: |
                def main(item: dict) -> int:
                    return item["value"]
              input_transforms:
                item: {type: javascript, expr: flow_input.iter}
          - id: delete
            value:
              type: script
              path: f/chat/delete_message
              input_transforms:
                channel: {type: javascript, expr: flow_input.channel}
                message_id: {type: javascript, expr: previous_result}
    - id: tally
      value:
        type: rawscript
        language: python3
        content: |
          def main(ids: list, ends: list[dict]) -> dict:
              failed = [int(n) for n, end in zip(ids, ends) if "error" in end]
              return {"deleted": [int(n) for n in ids if int(n) not in failed], "failed": failed}
        input_transforms:
          ids: {type: javascript, expr: results.pick}
          ends: {type: javascript, expr: results.each}
    - id: log
      value:
        type: script
        path: f/chat/write_log
        input_transforms:
          channel: {type: javascript, expr: flow_input.channel}
          deleted: {type: javascript, expr: results.tally.deleted}
          failed: {type: javascript, expr: results.tally.failed}
