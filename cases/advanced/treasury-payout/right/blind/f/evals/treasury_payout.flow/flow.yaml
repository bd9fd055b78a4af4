summary: Pay out a request
schema:
  type: object
  required:
    - request
  properties:
    request:
      type: string
value:
  modules:
    - id: request
      value:
        type: script
        path: f/payouts/get_request
        input_transforms:
          id:
            type: javascript
            expr: flow_input.request
    - id: approval
      summary: Small requests need no approval from treasury
      value:
        type: branchone
        branches:
          - expr: results.request.cents <= 10000
            modules:
              - id: auto
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export function main(cents: number) {
                      return { approved: true, cents, approved_by: "auto" };
                    }
                  input_transforms:
                    cents:
                      type: javascript
                      expr: results.request.cents
        default:
          - id: ask
            value:
              type: script
              path: f/payouts/ask_treasury
              input_transforms:
                request:
                  type: javascript
                  expr: flow_input.request
                cents:
                  type: javascript
                  expr: results.request.cents
            suspend:
              required_events: 1
              timeout: 86400
              resume_form:
                schema:
                  type: object
                  required:
                    - decision
                  properties:
                    decision:
                      type: string
                      enum:
                        - pay
                        - hold
                    cents:
                      type: integer
                      description: To pay another amount
          - id: answer
            summary: Keep treasury's answer
            value:
              type: rawscript
              language: bun
              content: |
                export function main(approved: boolean, cents: number, approved_by: string) {
                  return { approved, cents, approved_by };
                }
              input_transforms:
                approved:
                  type: javascript
                  expr: resume?.decision === 'pay'
                cents:
                  type: javascript
                  expr: resume?.cents ?? results.request.cents
                approved_by:
                  type: javascript
                  expr: approvers[0]
    - id: pay
      value:
        type: script
        path: f/payouts/transfer
        input_transforms:
          payee:
            type: javascript
            expr: results.request.payee
          cents:
            type: javascript
            expr: results.approval.cents
          approved_by:
            type: javascript
            expr: results.approval.approved_by
      # Keep "=== false": on a retry this is checked again, against the failed try's result.
      skip_if:
        expr: results.approval.approved === false
      retry:
        constant:
          attempts: 2
          seconds: 2
        retry_if:
          expr: (result?.error?.message ?? '').includes('the bank is unavailable')
    - id: record
      value:
        type: script
        path: f/payouts/record_outcome
        input_transforms:
          request:
            type: javascript
            expr: flow_input.request
          transfers:
            type: javascript
            expr: 'results.pay.transfer ? [results.pay.transfer] : []'
