description: Our Discord account
resource_type: discord
value:
  token: not-a-real-discord-token
