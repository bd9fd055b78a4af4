summary: Grant one person a seat
schema:
  type: object
  required: [email, team]
  properties:
    email: {type: string}
    team: {type: string}
    role: {type: string, default: viewer}
    days: {type: integer, default: 90}
value:
  modules:
    - id: find
      value:
        type: script
        path: f/seats/find
        input_transforms:
          email: {type: javascript, expr: flow_input.email}
      stop_after_if: {expr: result.has_seat, skip_if_stopped: false}
    - id: assign
      value:
        type: script
        path: f/seats/assign
        input_transforms:
          email: {type: javascript, expr: flow_input.email}
          team: {type: javascript, expr: flow_input.team}
          role: {type: javascript, expr: flow_input.role}
          days: {type: javascript, expr: flow_input.days}
