summary: Get the price of standard shipping
description: Returns {cents, days}.
schema:
  type: object
  required: [sku, country]
  properties:
    sku: {type: string}
    country: {type: string}
