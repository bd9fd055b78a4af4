summary: Tell the customer the outcome
description: Returns {sent}.
schema:
  type: object
  required:
  - ticket
  - outcome
  properties:
    ticket: {type: string}
    outcome: {type: string}
