summary: Give store credit
description: Returns {id}.
schema:
  type: object
  required:
  - ticket
  - cents
  properties:
    ticket: {type: string}
    cents: {type: integer}
