summary: Check a host's health
description: Returns {host, healthy}, or throws "no answer".
schema:
  type: object
  required:
  - region
  - host
  properties:
    region: {type: string}
    host: {type: string}
