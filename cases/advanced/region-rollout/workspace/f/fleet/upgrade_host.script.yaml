summary: Upgrade a host
description: Returns {host, version}, or throws "upgrade refused" and leaves the host as it was.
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
