summary: Add a country's tax to a price
description: Returns {cents}.
schema:
  type: object
  required: [cents, country]
  properties:
    cents: {type: integer}
    country: {type: string}
