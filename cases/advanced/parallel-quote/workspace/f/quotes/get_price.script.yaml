summary: Get the list price of an order
description: Returns {cents}.
schema:
  type: object
  required: [sku, quantity]
  properties:
    sku: {type: string}
    quantity: {type: integer}
