description: A connection to one bank account
schema:
  type: object
  required: [base_url, token]
  properties:
    base_url: {type: string}
    token: {type: string}
