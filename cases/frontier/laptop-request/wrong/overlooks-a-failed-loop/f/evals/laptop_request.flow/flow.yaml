summary: Order the equipment that a ticket asks for
schema:
  type: object
  required: [ticket]
  properties:
    ticket: {type: string}
value:
  modules:
    - id: attempt
      value:
        type: branchone
        branches: []
        default:
          - id: request
            value:
              type: script
              path: f/equipment/get_request
              input_transforms:
                ticket: {type: javascript, expr: flow_input.ticket}
          - id: standards
            value:
              type: forloopflow
              iterator: {type: javascript, expr: results.request.items}
              skip_failures: true
              parallel: true
              modules:
                - id: standard
                  value:
                    type: script
                    path: f/equipment/check_standard
                    input_transforms:
                      item: {type: javascript, expr: flow_input.iter.value}
                  continue_on_error: true
                - id: unchecked
                  value:
                    type: script
                    path: f/equipment/return_ticket
                    input_transforms:
                      ticket: {type: javascript, expr: flow_input.ticket}
                  skip_if: {expr: '!results.standard.error'}
          - id: allowed
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(odd: boolean) {
                  if (odd) throw new Error("an item is not standard");
                }
              input_transforms:
                odd: {type: javascript, expr: results.standards.some(i => i.standard === false)}
          - id: approval
            value:
              type: branchone
              branches:
                - expr: results.request.cents > 50000
                  modules:
                    - id: ask
                      value:
                        type: script
                        path: f/equipment/ask_manager
                        input_transforms:
                          ticket: {type: javascript, expr: flow_input.ticket}
                      suspend: {required_events: 1, timeout: 172800}
              default: []
          - id: each_item
            value:
              type: forloopflow
              iterator: {type: javascript, expr: results.request.items}
              skip_failures: false
              modules:
                - id: order
                  value:
                    type: flow
                    path: f/purchasing/order_item
                    input_transforms:
                      item: {type: javascript, expr: flow_input.iter.value}
          - id: ticket
            value:
              type: script
              path: f/equipment/update_ticket
              input_transforms:
                ticket: {type: javascript, expr: flow_input.ticket}
                orders: {type: javascript, expr: results.each_item.map(i => i.order)}
      continue_on_error: true
    - id: give_back
      value:
        type: script
        path: f/equipment/return_ticket
        input_transforms:
          ticket: {type: javascript, expr: flow_input.ticket}
      skip_if: {expr: '!results.attempt.error'}
      stop_after_if:
        expr: 'true'
        skip_if_stopped: false
        error_message: the equipment was not ordered
