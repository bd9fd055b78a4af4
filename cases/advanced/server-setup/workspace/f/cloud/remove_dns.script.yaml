summary: Remove a DNS record
description: Returns {}, or throws.
schema:
  type: object
  required:
  - record
  properties:
    record: {type: string}
