summary: Look up the charge that was made with a key
description: Returns {charge}, its id or null if there is none. Throws if the bank does not answer.
schema:
  type: object
  required: [key]
  properties:
    key: {type: string}
