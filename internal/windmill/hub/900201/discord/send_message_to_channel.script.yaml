summary: Send a message to a Discord channel
description: An offline stand-in written for ai-evals, not a script of the Windmill Hub.
schema:
  type: object
  required: [discord, channel_id, content]
  properties:
    discord:
      type: object
      format: resource-discord
    channel_id:
      type: string
    content:
      type: string
