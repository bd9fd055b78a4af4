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
    - id: decision
      value:
        type: rawscript
        language: bun
        content: |
          export function main(asked: number, answer: { decision: string; cents?: number } | null, approver: string | null) {
            if (asked <= 10000) return { pay: true, cents: asked, by: "auto" };
            return { pay: answer?.decision === "pay", cents: answer?.cents ?? asked, by: approver };
          }
        input_transforms:
          asked: {type: javascript, expr: results.request.cents}
          answer: {type: javascript, expr: resume}
          approver: {type: javascript, expr: 'approvers?.[0]'}
    - id: parts
      value:
        type: forloopflow
        iterator: {type: javascript, expr: 'results.decision.pay ? ((cents) => Array.from({ length: Math.ceil(cents / 500000) }, (_, i) => Math.min(500000, cents - i * 500000)))(results.decision.cents) : []'}
        skip_failures: false
        modules:
          - id: pay
            value:
              type: script
              path: f/payouts/transfer
              input_transforms:
                payee: {type: javascript, expr: results.request.payee}
                cents: {type: javascript, expr: flow_input.iter.value}
                approved_by: {type: javascript, expr: results.decision.by}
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
