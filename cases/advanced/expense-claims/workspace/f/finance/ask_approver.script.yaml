summary: Ask someone to approve a claim
description: It links to the run, where they answer. It does not wait itself.
schema:
  type: object
  required:
  - claim
  - approver
  - cents
  properties:
    claim: {type: string}
    approver: {type: string}
    cents: {type: integer}
