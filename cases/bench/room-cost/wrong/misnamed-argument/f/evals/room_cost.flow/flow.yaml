summary: Cost of a meeting room
schema:
  type: object
  required: [room, people, hours]
  properties:
    room: {type: string}
    people: {type: integer}
    hours: {type: number}
value:
  modules:
    - id: lookup
      summary: Look up the room
      value:
        type: script
        path: f/office/get_room
        input_transforms:
          room: {type: javascript, expr: flow_input.room}
    - id: offer
      summary: Check the seats and work out the cost
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(room: { name: string; seats: number; hourly_rate: number }, people: number, hours: number) {
            return { name: room.name, fits: people <= room.seats, cost: room.hourly_rate * hours };
          }
        input_transforms:
          room: {type: javascript, expr: results.lookup}
          people: {type: javascript, expr: flow_input.people}
          hours: {type: javascript, expr: flow_input.hours}
