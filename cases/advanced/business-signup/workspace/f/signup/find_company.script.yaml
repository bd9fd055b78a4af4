summary: Find one of our companies
description: 'Takes the standard spelling of a VAT number. Returns {id, seats}, with the number of prepaid seats that are left, or {id: null}.'
schema:
  type: object
  required: [vat]
  properties:
    vat: {type: string}
