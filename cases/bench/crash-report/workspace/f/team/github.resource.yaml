description: Our GitHub account
resource_type: github
value:
  token: not-a-real-github-token
