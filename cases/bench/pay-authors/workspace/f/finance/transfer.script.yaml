summary: 'Transfer money to one payee. Returns {reference}, and fails if the bank refuses'
schema:
  type: object
  required: [bank, payee, cents]
  properties:
    bank: {type: object, format: resource-bank}
    payee: {type: string}
    cents: {type: integer}
