description: The account that pays for music
resource_type: bank
value:
  base_url: 'http://stub.invalid/music'
  token: not-a-real-token
