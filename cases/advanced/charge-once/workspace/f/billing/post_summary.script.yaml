summary: Post the summary of a billing run
schema:
  type: object
  required: [paid, declined, stopped_at]
  properties:
    paid: {type: array, items: {type: string}}
    declined: {type: array, items: {type: string}}
    stopped_at: {type: string, nullable: true}
