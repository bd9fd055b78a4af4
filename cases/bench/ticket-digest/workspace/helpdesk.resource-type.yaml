description: A connection to one helpdesk
schema:
  type: object
  required: [desk, token]
  properties:
    desk: {type: string}
    token: {type: string}
