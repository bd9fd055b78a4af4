summary: Delete a server
description: Returns {}, or throws.
schema:
  type: object
  required:
  - server
  properties:
    server: {type: string}
