summary: Look up a product
description: Returns {sku, digital}, where sku is that of its successor if it has been replaced.
schema:
  type: object
  required: [sku]
  properties:
    sku: {type: string}
