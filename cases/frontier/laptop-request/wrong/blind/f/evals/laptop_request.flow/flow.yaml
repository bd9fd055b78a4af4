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
          - expr: results.request?.error != null
            modules:
              - id: return_unread
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket:
                      type: javascript
                      expr: flow_input.ticket
              - id: fail_unread
                value:
                  type: rawscript
                  language: bun
                  content: '!inline fail_unread.inline_script.ts'
                  input_transforms:
                    cause:
                      type: javascript
                      expr: results.request?.error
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
          - id: after_standard
            summary: Return the ticket if this check failed, and carry on
            value:
              type: branchone
              branches:
                - expr: results.standard?.error != null
                  modules:
                    - id: return_unchecked
                      value:
                        type: script
                        path: f/equipment/return_ticket
                        input_transforms:
                          ticket:
                            type: javascript
                            expr: flow_input.ticket
              default:
                - id: checked
                  value:
                    type: rawscript
                    language: bun
                    content: '!inline checked.inline_script.ts'
                    input_transforms:
                      check:
                        type: javascript
                        expr: results.standard
    - id: after_standards
      summary: Return the ticket and fail if an item is not standard
      value:
        type: branchone
        branches:
          - expr: results.standards.some(i => i?.standard === false)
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
                value:
                  type: rawscript
                  language: bun
                  content: '!inline approved.inline_script.ts'
                  input_transforms: {}
        default:
          - id: no_approval_needed
            value:
              type: rawscript
              language: bun
              content: '!inline no_approval_needed.inline_script.ts'
              input_transforms: {}
    - id: after_approval
      summary: Return the ticket and fail if asking failed, was rejected or timed out
      value:
        type: branchone
        branches:
          - expr: results.approval?.error != null
            modules:
              - id: return_unapproved
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket:
                      type: javascript
                      expr: flow_input.ticket
              - id: fail_unapproved
                value:
                  type: rawscript
                  language: bun
                  content: '!inline fail_unapproved.inline_script.ts'
                  input_transforms:
                    cause:
                      type: javascript
                      expr: results.approval?.error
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
      summary: Return the ticket and fail if the update failed, or else give its result
      value:
        type: branchone
        branches:
          - expr: results.ticket?.error != null
            modules:
              - id: return_not_updated
                value:
                  type: script
                  path: f/equipment/return_ticket
                  input_transforms:
                    ticket:
                      type: javascript
                      expr: flow_input.ticket
              - id: fail_not_updated
                value:
                  type: rawscript
                  language: bun
                  content: '!inline fail_not_updated.inline_script.ts'
                  input_transforms:
                    cause:
                      type: javascript
                      expr: results.ticket?.error
        default:
          - id: updated
            value:
              type: rawscript
              language: bun
              content: '!inline updated.inline_script.ts'
              input_transforms:
                update:
                  type: javascript
                  expr: results.ticket
