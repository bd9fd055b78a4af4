summary: Convert an amount to euros
description: Returns {cents}.
schema:
  type: object
  required:
  - cents
  - currency
  properties:
    cents: {type: integer}
    currency: {type: string}
