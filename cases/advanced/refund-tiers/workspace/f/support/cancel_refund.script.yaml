summary: Cancel a refund that has not settled, given its id
description: Returns {}, or throws.
schema:
  type: object
  required:
  - refund
  properties:
    refund: {type: string}
