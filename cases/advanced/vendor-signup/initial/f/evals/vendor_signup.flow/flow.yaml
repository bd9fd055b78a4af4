summary: Sign up a vendor
schema:
  type: object
  required: [vendor]
  properties:
    vendor: {type: string}
value:
  modules:
    - id: score
      value:
        type: script
        path: f/vendors/credit_score
        input_transforms:
          vendor: {type: javascript, expr: flow_input.vendor}
      retry:
        constant: {attempts: 2, seconds: 2}
    - id: register
      value:
        type: script
        path: f/vendors/register_vendor
        input_transforms:
          vendor: {type: javascript, expr: flow_input.vendor}
          score: {type: javascript, expr: results.score.score}
      retry:
        constant: {attempts: 2, seconds: 2}
    - id: ask
      value:
        type: script
        path: f/vendors/ask_in_chat
        input_transforms:
          record: {type: javascript, expr: results.register.record}
      suspend: {required_events: 1, timeout: 86400}
    - id: activate
      value:
        type: script
        path: f/vendors/activate_vendor
        input_transforms:
          record: {type: javascript, expr: results.register.record}
          approved_by: {type: javascript, expr: 'approvers[0]'}
    - id: sync
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.activate.systems}
        skip_failures: false
        parallel: true
        modules:
          - id: push
            value:
              type: script
              path: f/vendors/push_vendor
              input_transforms:
                record: {type: javascript, expr: results.register.record}
                system: {type: javascript, expr: flow_input.iter.value}
    - id: result
      value:
        type: rawscript
        language: bun
        content: |
          export function main(record: string) {
            return { record };
          }
        input_transforms:
          record: {type: javascript, expr: results.register.record}
  failure_module:
    id: failure
    value:
      type: script
      path: f/vendors/page_purchasing
      input_transforms:
        message: {type: javascript, expr: error.message}
