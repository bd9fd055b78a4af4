summary: 'Ask one carrier for a price. Returns {carrier, price}, and fails if the carrier does not serve the country'
schema:
  type: object
  required: [account, country, kg]
  properties:
    account: {type: object, format: resource-carrier}
    country: {type: string}
    kg: {type: integer}
