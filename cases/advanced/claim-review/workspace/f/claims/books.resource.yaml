description: Our accounting system
resource_type: books
value:
  token: not-a-real-token
