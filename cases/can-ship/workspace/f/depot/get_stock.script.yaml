summary: Return how many units of a product are on the shelves now, as a number
schema:
  type: object
  required: [sku]
  properties:
    sku: {type: string}
