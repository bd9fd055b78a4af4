summary: Insure a parcel
description: Returns {id, premium}, or throws.
schema:
  type: object
  required:
  - order
  properties:
    order: {type: string}
