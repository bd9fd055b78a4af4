summary: Order the equipment that a ticket asks for
schema:
  type: object
  required:
    - ticket
  properties:
    ticket:
      type: string
value:
  modules:
    - id: request
      continue_on_error: true
      value:
        type: script
        path: f/equipment/get_request
        input_transforms:
          ticket:
            type: javascript
            expr: flow_input.ticket
    - id: after_request
      summary: Return the ticket and fail if the request could not be read
      value:
        type: branchone
        branches:
          - expr: '!!(results.request?.error)'
            modules:
              - id: return_after_request
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket:
                      type: javascript
                      expr: flow_input.ticket
              - id: fail_request
                value:
                  type: rawscript
                  language: bun
                  content: '!inline fail_request.inline_script.ts'
                  input_transforms:
                    problem:
                      type: javascript
                      expr: results.request.error
        default: []
    - id: standards
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.request.items
        skip_failures: true
        parallel: true
        modules:
          - id: standard
            continue_on_error: true
            value:
              type: script
              path: f/equipment/check_standard
              input_transforms:
                item:
                  type: javascript
                  expr: flow_input.iter.value
          - id: return_after_standard
            summary: Return the ticket if the check failed (when skipped, passes the check's result on)
            skip_if:
              expr: '!(results.standard?.error)'
            value:
              type: script
              path: f/equipment/return_ticket
              input_transforms:
                ticket:
                  type: javascript
                  expr: flow_input.ticket
    - id: after_standards
      summary: Return the ticket and fail if an item is not standard
      value:
        type: branchone
        branches:
          - expr: results.standards.some(i => i === null || i.standard === false)
            modules:
              - id: return_not_standard
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket:
                      type: javascript
                      expr: flow_input.ticket
              - id: fail_not_standard
                value:
                  type: rawscript
                  language: bun
                  content: '!inline fail_not_standard.inline_script.ts'
                  input_transforms: {}
        default: []
    - id: approval
      continue_on_error: true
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
                    ticket:
                      type: javascript
                      expr: flow_input.ticket
                suspend:
                  required_events: 1
                  timeout: 172800
              - id: approved
                summary: Reached only once the manager approves
                value:
                  type: rawscript
                  language: bun
                  content: '!inline approved.inline_script.ts'
                  input_transforms: {}
        default: []
    - id: after_approval
      summary: Return the ticket and fail if asking failed, was rejected or timed out
      value:
        type: branchone
        branches:
          - expr: '!!(results.approval?.error)'
            modules:
              - id: return_after_approval
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket:
                      type: javascript
                      expr: flow_input.ticket
              - id: fail_approval
                value:
                  type: rawscript
                  language: bun
                  content: '!inline fail_approval.inline_script.ts'
                  input_transforms:
                    problem:
                      type: javascript
                      expr: results.approval.error
        default: []
    - id: each_item
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.request.items
        skip_failures: false
        modules:
          - id: order
            value:
              type: flow
              path: f/purchasing/order_item
              input_transforms:
                item:
                  type: javascript
                  expr: flow_input.iter.value
    - id: ticket
      continue_on_error: true
      value:
        type: script
        path: f/equipment/update_ticket
        input_transforms:
          ticket:
            type: javascript
            expr: flow_input.ticket
          orders:
            type: javascript
            expr: results.each_item.map(i => i.order)
    - id: after_ticket
      summary: Return the ticket and fail if the update failed, otherwise give its result
      value:
        type: branchone
        branches:
          - expr: '!!(results.ticket?.error)'
            modules:
              - id: return_after_ticket
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket:
                      type: javascript
                      expr: flow_input.ticket
              - id: fail_ticket
                value:
                  type: rawscript
                  language: bun
                  content: '!inline fail_ticket.inline_script.ts'
                  input_transforms:
                    problem:
                      type: javascript
                      expr: results.ticket.error
        default:
          - id: done
            value:
              type: rawscript
              language: bun
              content: '!inline done.inline_script.ts'
              input_transforms:
                updated:
                  type: javascript
                  expr: results.ticket
