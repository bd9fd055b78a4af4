summary: Send a message to a Slack channel
description: An offline stand-in written for ai-evals, not a script of the Windmill Hub.
schema:
  type: object
  required: [slack, channel, text]
  properties:
    slack:
      type: object
      format: resource-slack
    channel:
      type: string
    text:
      type: string
