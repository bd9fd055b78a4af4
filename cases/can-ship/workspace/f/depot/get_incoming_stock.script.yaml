summary: Return how many units of a product suppliers have yet to deliver, as a number
schema:
  type: object
  required: [sku]
  properties:
    sku: {type: string}
