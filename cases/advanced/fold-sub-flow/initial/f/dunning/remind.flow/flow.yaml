summary: Remind a customer of one invoice
schema:
  type: object
  required: [invoice, late_fee]
  properties:
    invoice: {type: object}
    late_fee: {type: integer}
    tone: {type: string, default: firm}
value:
  modules:
  - id: a
    value:
      type: script
      path: f/dunning/get_customer
      input_transforms:
        id: {type: javascript, expr: previous_result.invoice.customer}
    stop_after_if: {expr: result.opted_out, skip_if_stopped: false}
  - id: b
    value:
      type: script
      path: f/dunning/add_fee
      input_transforms:
        invoice: {type: javascript, expr: flow_input.invoice.id}
        fee: {type: javascript, expr: flow_input.late_fee}
    skip_if: {expr: flow_input.invoice.days_late <= 30}
  - id: c
    value:
      type: flow
      path: f/dunning/deliver
      input_transforms:
        addresses: {type: javascript, expr: results.a.addresses}
        invoice: {type: javascript, expr: flow_input.invoice.id}
        cents: {type: javascript, expr: 'results.b.total ?? flow_input.invoice.cents'}
        tone: {type: javascript, expr: 'results.b.total ? ''firm'' : flow_input.tone'}
  - id: d
    value:
      type: script
      path: f/dunning/mark
      input_transforms:
        invoice: {type: javascript, expr: flow_input.invoice.id}
        mails: {type: javascript, expr: results.c.length}
        reached: {type: javascript, expr: results.c.some((mail) => mail.delivered)}
