summary: Can an order ship today?
schema:
  type: object
  required: [sku, quantity]
  properties:
    sku: {type: string}
    quantity: {type: integer}
value:
  modules:
    - id: shelves
      summary: List the stock
      value:
        type: script
        path: f/depot/list_stock
        input_transforms: {}
    - id: decide
      summary: Find the product
      value:
        type: rawscript
        language: python3
        content: |
          def main(shelves: list[dict], sku: str, quantity: int) -> dict:
              units = sum(shelf["units"] for shelf in shelves if shelf["sku"] == sku)
              return {"can_ship": quantity <= units, "short_by": max(0, quantity - units)}
        input_transforms:
          shelves: {type: javascript, expr: results.shelves}
          sku: {type: javascript, expr: flow_input.sku}
          quantity: {type: javascript, expr: flow_input.quantity}
