summary: Pay a claim, in euro cents
description: Returns {transfer, cents}. Throws "the claimant has no IBAN", "the bank is offline", or another error.
schema:
  type: object
  required:
  - claim
  - cents
  properties:
    claim: {type: string}
    cents: {type: integer}
