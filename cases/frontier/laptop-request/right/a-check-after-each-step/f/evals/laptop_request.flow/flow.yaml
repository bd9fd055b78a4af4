summary: Order the equipment that a ticket asks for
schema:
  type: object
  required: [ticket]
  properties:
    ticket: {type: string}
value:
  modules:
    - id: request
      value:
        type: script
        path: f/equipment/get_request
        input_transforms:
          ticket: {type: javascript, expr: flow_input.ticket}
      continue_on_error: true
    - id: request_failed
      value:
        type: branchone
        branches:
          - expr: results.request.error
            modules:
              - id: request_back
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket: {type: javascript, expr: flow_input.ticket}
              - id: request_fail
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main() {
                      throw new Error("the ticket went back to the help desk");
                    }
                  input_transforms: {}
        default: []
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
    - id: standards_failed
      value:
        type: branchone
        branches:
          - expr: results.standards.some(i => i.standard === false)
            modules:
              - id: standards_back
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket: {type: javascript, expr: flow_input.ticket}
              - id: standards_fail
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main() {
                      throw new Error("the ticket went back to the help desk");
                    }
                  input_transforms: {}
        default: []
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
                continue_on_error: true
                suspend: {required_events: 1, timeout: 172800, continue_on_disapprove_timeout: true}
              - id: ask_failed
                value:
                  type: branchone
                  branches:
                    - expr: results.ask.error || resume?.error
                      modules:
                        - id: ask_back
                          value:
                            type: script
                            path: f/equipment/return_ticket
                            input_transforms:
                              ticket: {type: javascript, expr: flow_input.ticket}
                        - id: ask_fail
                          value:
                            type: rawscript
                            language: bun
                            content: |
                              export async function main() {
                                throw new Error("the ticket went back to the help desk");
                              }
                            input_transforms: {}
                  default: []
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
            continue_on_error: true
          - id: order_failed
            value:
              type: branchone
              branches:
                - expr: '!results.order.order'
                  modules:
                    - id: order_back
                      value:
                        type: script
                        path: f/equipment/return_ticket
                        input_transforms:
                          ticket: {type: javascript, expr: flow_input.ticket}
                    - id: order_fail
                      value:
                        type: rawscript
                        language: bun
                        content: |
                          export async function main() {
                            throw new Error("the ticket went back to the help desk");
                          }
                        input_transforms: {}
              default: []
    - id: ticket
      value:
        type: script
        path: f/equipment/update_ticket
        input_transforms:
          ticket: {type: javascript, expr: flow_input.ticket}
          orders: {type: javascript, expr: results.each_item.map(i => i.order)}
      continue_on_error: true
    - id: ticket_failed
      value:
        type: branchone
        branches:
          - expr: results.ticket.error
            modules:
              - id: ticket_back
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket: {type: javascript, expr: flow_input.ticket}
              - id: ticket_fail
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main() {
                      throw new Error("the ticket went back to the help desk");
                    }
                  input_transforms: {}
        default: []
