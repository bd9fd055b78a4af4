summary: Invoice an order
description: Returns {id}, or throws.
schema:
  type: object
  required:
  - order
  - cents
  properties:
    order: {type: string}
    cents: {type: integer}
