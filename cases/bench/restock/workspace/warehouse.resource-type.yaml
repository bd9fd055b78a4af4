description: A connection to the stock system of one warehouse
schema:
  type: object
  required: [site, token]
  properties:
    site: {type: string}
    token: {type: string}
