summary: Pay a batch of expense claims
schema:
  type: object
  required:
  - claims
  properties:
    claims: {type: array, items: {type: string}}
value:
  modules:
  - id: each
    value:
      type: forloopflow
      iterator: {type: javascript, expr: flow_input.claims}
      skip_failures: false
      modules:
      - id: claim
        value:
          type: script
          path: f/finance/read_claim
          input_transforms:
            claim: {type: javascript, expr: flow_input.iter.value}
      - id: open
        value:
          type: branchone
          branches:
          - expr: '!results.claim.settled'
            modules:
            - id: euros
              value:
                type: script
                path: f/finance/to_euros
                input_transforms:
                  cents: {type: javascript, expr: results.claim.cents}
                  currency: {type: javascript, expr: results.claim.currency}
              skip_if: {expr: results.claim.currency === 'EUR'}
            - id: pay
              value:
                type: script
                path: f/finance/pay_claim
                input_transforms:
                  claim: {type: javascript, expr: flow_input.iter.value}
                  cents: {type: javascript, expr: results.euros.cents}
            - id: book
              value:
                type: script
                path: f/finance/book_transfer
                input_transforms:
                  transfer: {type: javascript, expr: previous_result.transfer}
                  cents: {type: javascript, expr: previous_result.cents}
          default:
          - id: nothing
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(value: any) {
                  return value;
                }
              input_transforms:
                value: {type: javascript, expr: '({cents: 0})'}
  - id: total
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(booked: any) {
          return { paid_cents: booked.reduce((sum, b) => sum + b.cents, 0) };
        }
      input_transforms:
        booked: {type: javascript, expr: results.each}
  failure_module:
    id: failure
    value:
      type: script
      path: f/finance/page_finance
      input_transforms:
        step: {type: javascript, expr: error.step_id}
        message: {type: javascript, expr: error.message}
