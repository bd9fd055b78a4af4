description: 'A test account with Otter, whose prices are made up'
resource_type: carrier
value:
  name: Otter sandbox
  token: not-a-real-token
