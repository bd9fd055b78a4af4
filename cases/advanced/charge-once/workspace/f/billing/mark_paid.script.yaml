summary: Mark an invoice as paid by a charge
description: Returns {ok}, or throws.
schema:
  type: object
  required: [invoice, charge]
  properties:
    invoice: {type: string}
    charge: {type: string}
