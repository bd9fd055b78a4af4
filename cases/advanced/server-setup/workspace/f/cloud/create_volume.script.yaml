summary: Create a volume
description: Returns {id}, or throws.
schema:
  type: object
  required:
  - gb
  properties:
    gb: {type: integer}
