summary: List the payments of a ticket's order
description: Returns a list of {id, cents, refunded_cents, paid_at}, in no particular order. paid_at is ISO 8601, with the offset of the shop that took the payment.
schema:
  type: object
  required:
  - ticket
  properties:
    ticket: {type: string}
