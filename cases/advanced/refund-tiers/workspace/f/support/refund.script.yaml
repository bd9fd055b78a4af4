summary: Refund a part of a payment
description: Returns {id}. Throws "the card is closed", "the provider is down", or another error.
schema:
  type: object
  required:
  - payment
  - cents
  properties:
    payment: {type: string}
    cents: {type: integer}
