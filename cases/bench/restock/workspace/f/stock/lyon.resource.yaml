description: The warehouse in Lyon
resource_type: warehouse
value:
  site: lyon
  token: not-a-real-token
