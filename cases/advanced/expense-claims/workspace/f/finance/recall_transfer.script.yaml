summary: Recall a transfer from the bank
description: Returns {recalled}, or throws.
schema:
  type: object
  required:
  - transfer
  properties:
    transfer: {type: string}
