summary: Pay out a request
schema:
  type: object
  required: [request]
  properties:
    request: {type: string}
value:
  modules:
    - id: request
      value:
        type: script
        path: f/payouts/get_request
        input_transforms:
          id: {type: javascript, expr: flow_input.request}
    - id: ask
      value:
        type: script
        path: f/payouts/ask_treasury
        input_transforms:
          request: {type: javascript, expr: flow_input.request}
          cents: {type: javascript, expr: results.request.cents}
      skip_if: {expr: results.request.cents <= 10000}
      suspend:
        required_events: 1
        timeout: 86400
        resume_form:
          schema:
            type: object
            required: [decision]
            properties:
              decision: {type: string, enum: [pay, hold]}
              cents: {type: integer, description: To pay another amount}
    - id: parts
      value:
        type: forloopflow
        iterator: {type: javascript, expr: '((small, asked) => !small && resume?.decision !== "pay" ? [] : ((cents) => [cents])(small ? asked : resume.cents ?? asked).map((cents) => ({ cents, by: small ? "auto" : approvers[0] })))(results.request.cents <= 10000, results.request.cents)'}
        skip_failures: false
        modules:
          - id: pay
            value:
              type: script
              path: f/payouts/transfer
              input_transforms:
                payee: {type: javascript, expr: results.request.payee}
                cents: {type: javascript, expr: flow_input.iter.value.cents}
                approved_by: {type: javascript, expr: flow_input.iter.value.by}
            retry:
              constant: {attempts: 2, seconds: 2}
              retry_if: {expr: result.error.message === 'the bank is unavailable'}
    - id: record
      value:
        type: script
        path: f/payouts/record_outcome
        input_transforms:
          request: {type: javascript, expr: flow_input.request}
          transfers: {type: javascript, expr: results.parts.map((p) => p.transfer)}
