summary: Read an order
description: Returns {id, customer, cents, terms, cancelled}, or throws.
schema:
  type: object
  required:
  - order
  properties:
    order: {type: string}
