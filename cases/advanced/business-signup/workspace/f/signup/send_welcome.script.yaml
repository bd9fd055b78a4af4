summary: Send the welcome email
description: Returns {welcomed}.
schema:
  type: object
  required: [account, paid_cents]
  properties:
    account: {type: string}
    paid_cents: {type: integer}
