summary: Return an amount of euros in another currency, at today's rate, as a number
schema:
  type: object
  required: [euros, currency]
  properties:
    euros: {type: number}
    currency: {type: string, enum: [EUR, USD, GBP]}
