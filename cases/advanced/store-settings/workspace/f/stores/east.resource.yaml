description: The east store
resource_type: storefront
value:
  name: east
  token: not-a-real-token
  region: eu
  sandbox: false
  channel: ''
