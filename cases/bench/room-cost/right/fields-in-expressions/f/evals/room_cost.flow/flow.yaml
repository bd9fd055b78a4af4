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
    - id: a
      summary: Look up the room
      value:
        type: script
        path: f/office/get_room
        input_transforms:
          room_id: {type: javascript, expr: flow_input.room}
    - id: b
      summary: Put the answer together
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(name: string, fits: boolean, cost: number) {
            return { name, fits, cost };
          }
        input_transforms:
          name: {type: javascript, expr: results.a.name}
          fits: {type: javascript, expr: 'results.a.seats >= flow_input.people'}
          cost: {type: javascript, expr: results.a.hourly_rate * flow_input.hours}
