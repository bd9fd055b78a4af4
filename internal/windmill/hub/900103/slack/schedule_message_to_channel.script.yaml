summary: Schedule a message to a Slack channel for later
description: An offline stand-in written for ai-evals, not a script of the Windmill Hub.
schema:
  type: object
  required: [slack, channel, text, post_at]
  properties:
    slack:
      type: object
      format: resource-slack
    channel:
      type: string
    text:
      type: string
    post_at:
      type: number
