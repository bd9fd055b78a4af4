summary: Book a transfer in the ledger
description: Returns {cents}. Throws "the period is closed", or another error.
schema:
  type: object
  required:
  - transfer
  - cents
  properties:
    transfer: {type: string}
    cents: {type: integer}
