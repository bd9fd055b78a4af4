summary: Publish the gaps in a day's rota
description: |-
  Finds the shifts of a day whose person has an approved absence, publishes their ids in the rota's order (even if there are none), and returns what the publishing script returns.

  Audit rule, which also applies to all future changes: the auditors allow only the reviewed scripts in f/rota, so this flow must have no inline scripts.
schema:
  $schema: https://json-schema.org/draft/2020-12/schema
  type: object
  properties:
    day:
      type: string
      description: The day whose rota is checked
  required:
    - day
  order:
    - day
value:
  modules:
    - id: list_shifts
      summary: List the day's shifts
      value:
        type: script
        path: f/rota/list_shifts
        input_transforms:
          day:
            type: javascript
            expr: flow_input.day
    - id: list_absences
      summary: List the day's absences
      value:
        type: script
        path: f/rota/list_absences
        input_transforms:
          day:
            type: javascript
            expr: flow_input.day
    - id: publish_gaps
      summary: Publish the ids of the shifts whose person has an approved absence
      value:
        type: script
        path: f/rota/publish_gaps
        input_transforms:
          day:
            type: javascript
            expr: flow_input.day
          gaps:
            type: javascript
            expr: |-
              const shifts = results.list_shifts;
              const absences = results.list_absences;
              const absent = new Set(absences.filter(a => a.approved).map(a => a.person));
              return shifts.filter(s => absent.has(s.person)).map(s => s.id);
