summary: Attach a volume, given its id
description: Returns {id}, the id of the attachment, or throws.
schema:
  type: object
  required:
  - server
  - volume
  properties:
    server: {type: string}
    volume: {type: string}
