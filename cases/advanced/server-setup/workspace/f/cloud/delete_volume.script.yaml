summary: Delete a volume
description: Returns {}, or throws.
schema:
  type: object
  required:
  - volume
  properties:
    volume: {type: string}
