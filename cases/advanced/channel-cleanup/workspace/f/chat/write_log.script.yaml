summary: Write the moderation log. Returns {deleted, failed}, as counts
schema:
  type: object
  required: [channel, deleted, failed]
  properties:
    channel: {type: string}
    deleted: {type: array, items: {type: integer}}
    failed: {type: array, items: {type: integer}}
