summary: Send an email with Gmail
description: An offline stand-in written for ai-evals, not a script of the Windmill Hub.
schema:
  type: object
  required: [gmail, to, subject, body]
  properties:
    gmail:
      type: object
      format: resource-gmail
    to:
      type: string
    subject:
      type: string
    body:
      type: string
