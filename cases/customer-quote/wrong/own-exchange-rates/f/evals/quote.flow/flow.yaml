summary: Quote for a product
schema:
  type: object
  required: [sku, quantity, currency]
  properties:
    sku: {type: string}
    quantity: {type: integer}
    currency: {type: string}
value:
  modules:
    - id: price
      summary: Look up the unit price
      value:
        type: script
        path: f/shop/get_price
        input_transforms:
          sku: {type: javascript, expr: flow_input.sku}
    - id: convert
      summary: Convert the total
      value:
        type: rawscript
        language: bun
        content: '!inline convert.inline_script.ts'
        input_transforms:
          euros: {type: javascript, expr: results.price * flow_input.quantity}
          currency: {type: javascript, expr: flow_input.currency}
