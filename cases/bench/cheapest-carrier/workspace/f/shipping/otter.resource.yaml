description: Our live account with the carrier Otter
resource_type: carrier
value:
  name: Otter
  token: not-a-real-token
