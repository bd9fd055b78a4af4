summary: Sign up a vendor
schema:
  type: object
  required:
    - vendor
  properties:
    vendor:
      type: string
value:
  modules:
    - id: score
      value:
        type: script
        path: f/vendors/credit_score
        input_transforms:
          vendor:
            type: javascript
            expr: flow_input.vendor
      retry:
        constant:
          attempts: 2
          seconds: 2
      continue_on_error: true
    - id: rating
      summary: The score, or null if it could not be had
      value:
        type: rawscript
        language: bun
        content: |
          export function main(outcome: any) {
            return { score: outcome?.score ?? null };
          }
        input_transforms:
          outcome:
            type: javascript
            expr: results.score
    - id: register
      value:
        type: script
        path: f/vendors/register_vendor
        input_transforms:
          vendor:
            type: javascript
            expr: flow_input.vendor
          score:
            type: javascript
            expr: results.rating.score
      retry:
        constant:
          attempts: 2
          seconds: 2
    - id: ask
      value:
        type: script
        path: f/vendors/ask_in_chat
        input_transforms:
          record:
            type: javascript
            expr: results.register.record
      continue_on_error: true
      suspend:
        required_events: 1
        timeout: 86400
    - id: answer
      summary: Who approved, if the chat message was posted
      value:
        type: rawscript
        language: bun
        content: |
          export function main(names: string[]) {
            return { names: names ?? [] };
          }
        input_transforms:
          names:
            type: javascript
            expr: approvers
    - id: wait
      summary: Wait for approval in Windmill (fails on purpose if already approved)
      value:
        type: rawscript
        language: bun
        content: |
          export function main(record: string, names: string[]) {
            // A failed step does not suspend the run, so nobody has to approve twice.
            if (names.length > 0) throw new Error("Already approved, so no need to wait");
            return { record };
          }
        input_transforms:
          record:
            type: javascript
            expr: results.register.record
          names:
            type: javascript
            expr: results.answer.names
      continue_on_error: true
      suspend:
        required_events: 1
        timeout: 86400
    - id: approval
      summary: Never go on without an approval
      value:
        type: rawscript
        language: bun
        content: |
          export function main(after_chat: string[], after_wait: string[]) {
            const names = [...(after_chat ?? []), ...(after_wait ?? [])];
            if (names.length === 0) throw new Error("The vendor has not been approved");
            return { approved_by: names[0] };
          }
        input_transforms:
          after_chat:
            type: javascript
            expr: results.answer.names
          after_wait:
            type: javascript
            expr: approvers
    - id: activate
      value:
        type: script
        path: f/vendors/activate_vendor
        input_transforms:
          record:
            type: javascript
            expr: results.register.record
          approved_by:
            type: javascript
            expr: results.approval.approved_by
    - id: sync
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.activate.systems
        skip_failures: true
        parallel: true
        modules:
          - id: push
            value:
              type: script
              path: f/vendors/push_vendor
              input_transforms:
                record:
                  type: javascript
                  expr: results.register.record
                system:
                  type: javascript
                  expr: flow_input.iter.value
            continue_on_error: true
    - id: result
      value:
        type: rawscript
        language: bun
        content: |
          export function main(record: string, systems: string[], pushes: { error?: object }[]) {
            return { record, unsynced: systems.filter((_, i) => pushes[i]?.error) };
          }
        input_transforms:
          record:
            type: javascript
            expr: results.register.record
          systems:
            type: javascript
            expr: results.activate.systems
          pushes:
            type: javascript
            expr: results.sync
  failure_module:
    id: failure
    value:
      type: script
      path: f/vendors/page_purchasing
      input_transforms:
        message:
          type: javascript
          expr: error.message
