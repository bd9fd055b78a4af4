summary: Try addresses in turn
schema:
  type: object
  required: [addresses, invoice, cents]
  properties:
    addresses: {type: array}
    invoice: {type: string}
    cents: {type: integer}
    tone: {type: string, default: firm}
value:
  modules:
  - id: a
    value:
      type: forloopflow
      iterator: {type: javascript, expr: flow_input.addresses}
      skip_failures: false
      modules:
      - id: b
        value:
          type: script
          path: f/dunning/send
          input_transforms:
            to: {type: javascript, expr: flow_input.iter.value}
            invoice: {type: javascript, expr: flow_input.invoice}
            cents: {type: javascript, expr: flow_input.cents}
            attempt: {type: javascript, expr: flow_input.iter.index + 1}
            tone: {type: javascript, expr: flow_input.tone}
        stop_after_if: {expr: result.delivered, skip_if_stopped: false}
