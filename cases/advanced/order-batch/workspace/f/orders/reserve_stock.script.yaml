summary: Reserve the stock of an order
description: Returns {id}. Throws "out of stock", or another error.
schema:
  type: object
  required:
  - order
  properties:
    order: {type: string}
