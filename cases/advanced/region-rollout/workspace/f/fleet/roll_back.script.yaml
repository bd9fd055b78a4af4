summary: Put a host back on an earlier version
description: Returns {host, version}, or throws.
schema:
  type: object
  required:
  - region
  - host
  - version
  properties:
    region: {type: string}
    host: {type: string}
    version: {type: string}
