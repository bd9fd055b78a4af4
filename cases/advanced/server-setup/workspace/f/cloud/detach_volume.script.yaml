summary: Detach a volume
description: Returns {}, or throws.
schema:
  type: object
  required:
  - attachment
  properties:
    attachment: {type: string}
