description: The account that pays for books
resource_type: bank
value:
  base_url: 'http://stub.invalid/books'
  token: not-a-real-token
