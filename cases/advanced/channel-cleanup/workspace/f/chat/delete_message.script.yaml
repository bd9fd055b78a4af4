summary: Delete a message. Returns {ok}, or fails
schema:
  type: object
  required: [channel, message_id]
  properties:
    channel: {type: string}
    message_id: {type: integer}
