summary: Look up a VAT number in the register
description: 'Returns {valid: false}, or {valid: true, vat, name, country}, where vat is the number in its standard spelling: upper case, with no spaces.
  Throws if the register is down.'
schema:
  type: object
  required: [vat]
  properties:
    vat: {type: string}
