summary: Count the stock of a product
description: Returns {units, error}, where error is by how many units the count may be off.
schema:
  type: object
  required: [sku]
  properties:
    sku: {type: string}
