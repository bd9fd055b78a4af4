description: The north store
resource_type: storefront
value:
  name: north
  token: not-a-real-token
  region: eu
  sandbox: false
  channel: '#north'
