summary: Invoice for hours worked
schema:
  type: object
  required: [hours, rate]
  properties:
    hours: {type: number}
    rate: {type: number}
value:
  modules:
    - id: subtotal
      summary: Work out the subtotal
      value:
        type: rawscript
        language: python3
        content: '!inline subtotal.inline_script.py'
        input_transforms:
          hours: {type: javascript, expr: flow_input.hours}
          rate: {type: javascript, expr: flow_input.rate}
    - id: invoice
      summary: Add tax of 20%
      value:
        type: rawscript
        language: python3
        content: '!inline invoice.inline_script.py'
        input_transforms:
          net: {type: javascript, expr: results.subtotal}
