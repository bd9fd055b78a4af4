summary: Get the price of an order under a contract
description: Returns {cents}.
schema:
  type: object
  required: [contract, sku, quantity]
  properties:
    contract: {type: string}
    sku: {type: string}
    quantity: {type: integer}
