summary: Chase overdue invoices
schema:
  type: object
  required: [invoices, fee]
  properties:
    invoices:
      type: array
      items: {type: string}
    fee: {type: integer}
value:
  modules:
  - id: each
    value:
      type: forloopflow
      iterator: {type: javascript, expr: flow_input.invoices}
      skip_failures: false
      modules:
      - id: a
        value:
          type: script
          path: f/dunning/get_invoice
          input_transforms:
            id: {type: javascript, expr: flow_input.iter.value}
      - id: b
        value:
          type: flow
          path: f/dunning/remind
          input_transforms:
            invoice: {type: javascript, expr: results.a}
            late_fee: {type: javascript, expr: flow_input.fee}
        continue_on_error: true
        retry:
          constant: {attempts: 1, seconds: 0}
      - id: c
        value:
          type: script
          path: f/dunning/log
          input_transforms:
            invoice: {type: javascript, expr: results.a.id}
            outcome: {type: javascript, expr: results.b}
        stop_after_if: {expr: result.includes('frozen'), skip_if_stopped: false}
  failure_module:
    id: failure
    value:
      type: script
      path: f/dunning/page
      input_transforms:
        message: {type: javascript, expr: error.message}
