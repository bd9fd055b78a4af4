summary: Send an SMS in parts, through the backup provider if need be
schema:
  type: object
  required:
    - message_id
    - to
    - text
  properties:
    message_id:
      type: string
    to:
      type: string
    text:
      type: string
value:
  modules:
    - id: deliver
      summary: Make one call per iteration until the outcome is settled
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: plan
            summary: Cut the part and pick the next call
            value:
              type: rawscript
              language: bun
              content: '!inline plan.inline_script.ts'
              input_transforms:
                message_id:
                  type: javascript
                  expr: flow_input.message_id
                text:
                  type: javascript
                  expr: flow_input.text
                iteration:
                  type: javascript
                  expr: flow_input.iter.index
                previous:
                  type: javascript
                  expr: 'flow_input.iter.index > 0 ? results.record : null'
          - id: primary
            summary: One try through the primary provider
            value:
              type: script
              path: f/sms/send_primary
              input_transforms:
                to:
                  type: javascript
                  expr: flow_input.to
                text:
                  type: javascript
                  expr: results.plan.text
                key:
                  type: javascript
                  expr: results.plan.key
            continue_on_error: true
            skip_if:
              expr: results.plan.action !== "primary"
          - id: backup
            summary: One try through the backup provider
            value:
              type: script
              path: f/sms/send_backup
              input_transforms:
                to:
                  type: javascript
                  expr: flow_input.to
                text:
                  type: javascript
                  expr: results.plan.text
                key:
                  type: javascript
                  expr: results.plan.key
            continue_on_error: true
            skip_if:
              expr: results.plan.action !== "backup"
          - id: ask
            summary: Ask whether the part was delivered (fails the run if the provider cannot say)
            value:
              type: script
              path: f/sms/find_delivery
              input_transforms:
                provider:
                  type: javascript
                  expr: results.plan.provider
                key:
                  type: javascript
                  expr: results.plan.key
            skip_if:
              expr: results.plan.action !== "ask"
          - id: record
            summary: Update the state with the answer
            value:
              type: rawscript
              language: bun
              content: '!inline record.inline_script.ts'
              input_transforms:
                plan:
                  type: javascript
                  expr: results.plan
                answer:
                  type: javascript
                  expr: 'results.plan.action === "primary" ? results.primary : results.plan.action === "backup" ? results.backup : results.plan.action === "ask" ? results.ask : null'
            stop_after_if:
              expr: result.done === true
              skip_if_stopped: false
    - id: report
      summary: Return the delivered parts, or fail the run
      value:
        type: rawscript
        language: bun
        content: '!inline report.inline_script.ts'
        input_transforms:
          states:
            type: javascript
            expr: results.deliver
