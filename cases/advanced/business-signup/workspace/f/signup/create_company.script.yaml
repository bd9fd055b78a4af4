summary: Create a company
description: Takes the standard spelling of a VAT number. Returns {id}. If another run has just created it, it throws "exists as " and that company's id.
schema:
  type: object
  required: [name, vat]
  properties:
    name: {type: string}
    vat: {type: string}
