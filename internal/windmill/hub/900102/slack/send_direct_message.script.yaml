summary: Send a direct message to a Slack user
description: An offline stand-in written for ai-evals, not a script of the Windmill Hub.
schema:
  type: object
  required: [slack, user, text]
  properties:
    slack:
      type: object
      format: resource-slack
    user:
      type: string
    text:
      type: string
