summary: 'Look up a meeting room. Returns {name, seats, hourly_rate}'
schema:
  type: object
  required: [room_id]
  properties:
    room_id: {type: string}
