description: Our live account with the carrier Heron
resource_type: carrier
value:
  name: Heron
  token: not-a-real-token
