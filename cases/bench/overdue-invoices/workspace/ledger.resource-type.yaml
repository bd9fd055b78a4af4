description: A connection to the books of one company
schema:
  type: object
  required: [company, token]
  properties:
    company: {type: string}
    token: {type: string}
