description: The south store
resource_type: storefront
value:
  name: south
  token: not-a-real-token
  region: us
  sandbox: false
