summary: Register a name in DNS
description: Returns {id}, the id of the record. Throws "the name is taken", or another error.
schema:
  type: object
  required:
  - name
  - ip
  properties:
    name: {type: string}
    ip: {type: string}
