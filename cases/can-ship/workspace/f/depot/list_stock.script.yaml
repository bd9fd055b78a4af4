summary: Return all that is on the shelves now, as a list of objects with sku and units
schema:
  type: object
  properties: {}
