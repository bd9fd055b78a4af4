summary: Give a referrer a bonus
description: Returns {id}.
schema:
  type: object
  required: [referrer, cents]
  properties:
    referrer: {type: string}
    cents: {type: integer}
