summary: 'Get the stock of one product. Returns {sku, on_hand, reserved}'
schema:
  type: object
  required: [warehouse, sku]
  properties:
    warehouse: {type: object, format: resource-warehouse}
    sku: {type: string}
