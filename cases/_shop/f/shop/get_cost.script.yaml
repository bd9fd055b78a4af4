summary: Return the price that we pay our supplier for one unit of a product, in euros, as a number
schema:
  type: object
  required: [sku]
  properties:
    sku: {type: string}
