description: Our Gmail account
resource_type: gmail
value:
  token: not-a-real-gmail-token
