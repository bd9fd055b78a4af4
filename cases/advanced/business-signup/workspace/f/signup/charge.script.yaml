summary: Charge the card that is on file for an address
description: Returns {id}.
schema:
  type: object
  required: [email, cents]
  properties:
    email: {type: string}
    cents: {type: integer}
