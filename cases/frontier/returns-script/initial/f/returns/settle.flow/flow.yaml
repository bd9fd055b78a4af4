summary: Settle a return
schema:
  type: object
  required: [id]
  properties:
    id: {type: string}
value:
  modules:
    - id: request
      value:
        type: script
        path: f/returns/get_return
        input_transforms:
          id: {type: javascript, expr: flow_input.id}
      retry:
        constant: {attempts: 1, seconds: 1}
      stop_after_if:
        expr: result.days_old > 30
        skip_if_stopped: false
        error_message: too late to return
    - id: items
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.request.items}
        skip_failures: true
        modules:
          - id: restock
            value:
              type: script
              path: f/returns/restock
              input_transforms:
                sku: {type: javascript, expr: flow_input.iter.value}
    - id: repay
      value:
        type: branchone
        branches:
          - expr: results.request.method === 'card'
            modules:
              - id: card
                value:
                  type: script
                  path: f/returns/refund_card
                  input_transforms:
                    id: {type: javascript, expr: flow_input.id}
                    cents: {type: javascript, expr: results.request.cents}
          - expr: results.request.method === 'voucher'
            modules:
              - id: voucher
                value:
                  type: script
                  path: f/returns/issue_voucher
                  input_transforms:
                    id: {type: javascript, expr: flow_input.id}
                    cents: {type: javascript, expr: results.request.cents}
                continue_on_error: true
        default: []
    - id: tell
      value:
        type: branchall
        parallel: false
        branches:
          - summary: Customer
            skip_failure: false
            modules:
              - id: email
                value:
                  type: script
                  path: f/returns/email
                  input_transforms:
                    id: {type: javascript, expr: flow_input.id}
                    reference: {type: javascript, expr: results.repay.reference}
          - summary: Marketplace, to be done
            skip_failure: false
            modules: []
    - id: close
      value:
        type: script
        path: f/returns/close
        input_transforms:
          id: {type: javascript, expr: flow_input.id}
          shelves: {type: javascript, expr: 'results.items.map(r => r.shelf ?? r.ticket ?? null)'}
          told: {type: javascript, expr: results.tell}
  failure_module:
    id: failure
    value:
      type: script
      path: f/returns/open_ticket
      input_transforms:
        id: {type: javascript, expr: flow_input.id}
        reason: {type: javascript, expr: error.message}
