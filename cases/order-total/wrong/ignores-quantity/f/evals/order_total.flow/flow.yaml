summary: Total of an order
schema:
  type: object
  required: [items]
  properties:
    items: {type: array, items: {type: object}}
value:
  modules:
    - id: line_totals
      summary: Price each item
      value:
        type: rawscript
        language: bun
        content: '!inline line_totals.inline_script.ts'
        input_transforms:
          items: {type: javascript, expr: flow_input.items}
    - id: total
      summary: Add up the lines
      value:
        type: rawscript
        language: bun
        content: '!inline total.inline_script.ts'
        input_transforms:
          amounts: {type: javascript, expr: results.line_totals}
