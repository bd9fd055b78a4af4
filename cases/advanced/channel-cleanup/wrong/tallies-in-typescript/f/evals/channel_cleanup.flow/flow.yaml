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
          def main(messages: list[dict]) -> list[str]:
              return [str(n) for n in sorted(m["id"] for m in messages if m["flagged"] and not m["pinned"])]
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
                def main(text: str) -> int:
                    return int(text)
              input_transforms:
                text: {type: javascript, expr: flow_input.iter.value}
          - id: delete
            value:
              type: script
              path: f/chat/delete_message
              input_transforms:
                channel: {type: javascript, expr: flow_input.channel}
                message_id: {type: javascript, expr: results.number}
    - id: tally
      value:
        type: rawscript
        language: bun
        content: |
          export function main(ids: string[], ends: { error?: object }[]) {
            return { deleted: ids.filter((_, i) => !ends[i].error).map(Number), failed: ids.filter((_, i) => ends[i].error).map(Number) };
          }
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
