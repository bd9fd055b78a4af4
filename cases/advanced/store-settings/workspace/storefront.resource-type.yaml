description: One of our stores
schema:
  type: object
  required: [name, token, region, sandbox]
  properties:
    name: {type: string}
    token: {type: string}
    region: {type: string, enum: [eu, us]}
    sandbox: {type: boolean}
    channel: {type: string}
