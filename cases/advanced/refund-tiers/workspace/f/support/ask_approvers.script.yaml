summary: Ask a team to approve a refund
description: The team is leads or finance. It links to the run, where they answer. It does not wait itself.
schema:
  type: object
  required:
  - ticket
  - team
  - cents
  properties:
    ticket: {type: string}
    team: {type: string}
    cents: {type: integer}
