summary: Create a server
description: Returns {id, ip}, or throws.
schema:
  type: object
  required:
  - name
  properties:
    name: {type: string}
