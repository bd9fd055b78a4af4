summary: Send an order on its way
schema:
  type: object
  required: [order]
  properties:
    order: {type: string}
value:
  modules:
    - id: order
      value:
        type: script
        path: f/ship/get_order
        input_transforms:
          id: {type: javascript, expr: flow_input.order}
    - id: first
      value:
        type: branchone
        branches:
          - expr: results.order.method === 'pickup'
            modules:
              - id: hold
                value:
                  type: script
                  path: f/ship/hold_at_store
                  input_transforms:
                    order: {type: javascript, expr: flow_input.order}
                continue_on_error: true
          - expr: results.order.method === 'locker'
            modules:
              - id: find
                value:
                  type: script
                  path: f/ship/find_locker
                  input_transforms:
                    postcode: {type: javascript, expr: results.order.postcode}
                continue_on_error: true
              - id: lock
                value:
                  type: script
                  path: f/ship/book_locker
                  input_transforms:
                    order: {type: javascript, expr: flow_input.order}
                    locker: {type: javascript, expr: results.find.locker}
                skip_if: {expr: '!results.find.locker'}
                continue_on_error: true
        default: []
    - id: courier
      value:
        type: branchone
        branches:
          - expr: results.order.method !== 'pickup' && !previous_result.tracking && (!previous_result.error || previous_result.error.message === 'the locker is full')
            modules:
              - id: quote
                value:
                  type: script
                  path: f/ship/quote_courier
                  input_transforms:
                    order: {type: javascript, expr: flow_input.order}
                retry:
                  constant: {attempts: 1, seconds: 2}
                continue_on_error: true
              - id: book
                value:
                  type: script
                  path: f/ship/book_courier
                  input_transforms:
                    offer: {type: javascript, expr: results.quote.offer}
                skip_if: {expr: results.quote.error}
                continue_on_error: true
        default: []
    - id: outcome
      value:
        type: rawscript
        language: bun
        content: |
          export function main(last: { tracking?: string; error?: { message: string } }) {
            if (last.error) throw new Error(last.error.message);
            return { tracking: last.tracking ?? null };
          }
        input_transforms:
          last: {type: javascript, expr: previous_result}
    - id: tell
      value:
        type: script
        path: f/ship/tell_customer
        input_transforms:
          order: {type: javascript, expr: flow_input.order}
          tracking: {type: javascript, expr: previous_result.tracking}
  failure_module:
    id: failure
    value:
      type: script
      path: f/ship/queue_for_staff
      input_transforms:
        order: {type: javascript, expr: flow_input.order}
        reason: {type: javascript, expr: error.message}
