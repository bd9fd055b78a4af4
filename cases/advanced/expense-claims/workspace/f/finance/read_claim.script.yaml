summary: Read an expense claim
description: Returns {employee, manager, deputy, cents, currency, settled}. The deputy is null if there is none.
schema:
  type: object
  required:
  - claim
  properties:
    claim: {type: string}
