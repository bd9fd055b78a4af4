summary: Send a user a digest of price drops
description: Each drop is {sku, was, now}, in cents. Returns {sent}.
schema:
  type: object
  required: [user, drops]
  properties:
    user: {type: string}
    drops: {type: array}
