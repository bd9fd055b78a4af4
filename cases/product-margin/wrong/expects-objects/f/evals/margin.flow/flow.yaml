summary: Margin on a product
schema:
  type: object
  required: [sku]
  properties:
    sku: {type: string}
value:
  modules:
    - id: price
      summary: Look up the price
      value:
        type: script
        path: f/shop/get_price
        input_transforms:
          sku: {type: javascript, expr: flow_input.sku}
    - id: cost
      summary: Look up the cost
      value:
        type: script
        path: f/shop/get_cost
        input_transforms:
          sku: {type: javascript, expr: flow_input.sku}
    - id: margin
      summary: Take the cost off the price
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(price: number, cost: number): Promise<number> {
            return price - cost;
          }
        input_transforms:
          price: {type: javascript, expr: results.price.price}
          cost: {type: javascript, expr: results.cost.cost}
