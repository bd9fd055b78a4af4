summary: Can an order ship today?
schema:
  type: object
  required: [sku, quantity]
  properties:
    sku: {type: string}
    quantity: {type: integer}
value:
  modules:
    - id: stock
      summary: Look up the stock
      value:
        type: script
        path: f/depot/get_incoming_stock
        input_transforms:
          sku: {type: javascript, expr: flow_input.sku}
    - id: decide
      summary: Compare the stock with the order
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(units: number, quantity: number) {
            return { can_ship: units >= quantity };
          }
        input_transforms:
          units: {type: javascript, expr: results.stock}
          quantity: {type: javascript, expr: flow_input.quantity}
