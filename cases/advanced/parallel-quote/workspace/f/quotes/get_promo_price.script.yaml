summary: Get the price of an order with a promotion code
description: Returns {cents}. Throws if the code is not valid.
schema:
  type: object
  required: [code, sku, quantity]
  properties:
    code: {type: string}
    sku: {type: string}
    quantity: {type: integer}
