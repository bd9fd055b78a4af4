description: The warehouse in Porto
resource_type: warehouse
value:
  site: porto
  token: not-a-real-token
