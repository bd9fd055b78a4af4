summary: Get the price of express shipping
description: Returns {cents, days}.
schema:
  type: object
  required: [sku, country]
  properties:
    sku: {type: string}
    country: {type: string}
