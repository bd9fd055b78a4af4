summary: Archive a channel
schema:
  type: object
  required:
    - channel
  properties:
    channel:
      type: string
value:
  modules:
    - id: messages
      value:
        type: script
        path: f/chat/list_messages
        input_transforms:
          channel:
            type: javascript
            expr: flow_input.channel
    - id: archive
      value:
        type: script
        path: f/chat/archive_messages
        input_transforms:
          channel:
            type: javascript
            expr: flow_input.channel
          messages:
            type: javascript
            expr: results.messages
    - id: targets
      summary: The ids to delete, lowest first, as strings so that they are not rounded
      value:
        type: rawscript
        language: python3
        content: |
          def main(messages: list):
              ids = sorted(int(m["id"]) for m in messages if m.get("flagged") and not m.get("pinned"))
              return [str(i) for i in ids]
        input_transforms:
          messages:
            type: javascript
            expr: results.messages
    - id: deletions
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.targets
        skip_failures: true
        parallel: false
        modules:
          - id: exact_id
            summary: Turn the id back into an integer
            value:
              type: rawscript
              language: python3
              content: |
                def main(text: str):
                    return int(text)
              input_transforms:
                text:
                  type: javascript
                  expr: flow_input.iter.value
          - id: remove
            value:
              type: script
              path: f/chat/delete_message
              input_transforms:
                channel:
                  type: javascript
                  expr: flow_input.channel
                message_id:
                  type: javascript
                  expr: results.exact_id
    - id: tally
      summary: Split the ids into deleted and failed
      value:
        type: rawscript
        language: python3
        content: |
          def main(ids: list, outcomes: list):
              deleted, failed = [], []
              for text, outcome in zip(ids, outcomes or []):
                  if outcome.get("error") or outcome.get("ok") is False:
                      failed.append(int(text))
                  else:
                      deleted.append(int(text))
              return {"deleted": deleted, "failed": failed}
        input_transforms:
          ids:
            type: javascript
            expr: results.targets
          outcomes:
            type: javascript
            expr: results.deletions
    - id: log
      value:
        type: script
        path: f/chat/write_log
        input_transforms:
          channel:
            type: javascript
            expr: flow_input.channel
          deleted:
            type: javascript
            expr: results.tally.deleted
          failed:
            type: javascript
            expr: results.tally.failed
