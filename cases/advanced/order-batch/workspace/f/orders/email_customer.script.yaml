summary: Email a tracking number
description: Returns {id}, or throws.
schema:
  type: object
  required:
  - customer
  - tracking
  properties:
    customer: {type: string}
    tracking: {type: string}
