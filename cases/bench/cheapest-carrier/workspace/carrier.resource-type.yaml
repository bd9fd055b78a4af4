description: An account with a parcel carrier
schema:
  type: object
  required: [name, token]
  properties:
    name: {type: string}
    token: {type: string}
