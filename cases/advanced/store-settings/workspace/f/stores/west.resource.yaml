description: The west store
resource_type: storefront
value:
  name: west
  token: not-a-real-token
  region: eu
  sandbox: true
  channel: '#west'
