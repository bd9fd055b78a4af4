description: Our Slack account
resource_type: slack
value:
  token: not-a-real-slack-token
