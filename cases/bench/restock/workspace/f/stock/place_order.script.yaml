summary: 'Order a list of {sku, quantity} for a warehouse. Returns the confirmation'
schema:
  type: object
  required: [warehouse, lines]
  properties:
    warehouse: {type: object, format: resource-warehouse}
    lines: {type: array, items: {type: object}}
