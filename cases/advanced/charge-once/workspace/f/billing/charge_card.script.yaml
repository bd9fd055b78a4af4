summary: Charge a customer's card
description: Returns {charge}, the charge's id. On a refusal it throws an error whose message starts with the status,
  as in "HTTP 503". Requests with the same key charge at most once.
schema:
  type: object
  required: [customer, cents, key]
  properties:
    customer: {type: string}
    cents: {type: integer}
    key: {type: string}
