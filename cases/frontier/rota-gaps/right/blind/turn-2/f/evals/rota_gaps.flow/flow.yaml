summary: Fill the gaps in a day's rota and publish those left
description: |-
  Finds the shifts of a day whose person has an approved absence. For each one in turn, looks for cover and books that person if there is one. Publishes the ids of the gaps that are left in the rota's order (even if there are none), and returns what the publishing script returns.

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
    - id: fill_gaps
      summary: Try to fill each gap in turn, going on if a booking is refused
      value:
        type: forloopflow
        parallel: false
        skip_failures: true
        iterator:
          type: javascript
          expr: |-
            const shifts = results.list_shifts;
            const absences = results.list_absences;
            const absent = new Set(absences.filter(a => a.approved).map(a => a.person));
            return shifts.filter(s => absent.has(s.person)).map(s => s.id);
        modules:
          - id: find_cover
            summary: Look for somebody who is free
            value:
              type: script
              path: f/rota/find_cover
              input_transforms:
                shift:
                  type: javascript
                  expr: flow_input.iter.value
          - id: book_cover
            summary: Book that person, if there is one
            skip_if:
              expr: results.find_cover.person == null
            value:
              type: script
              path: f/rota/book_cover
              input_transforms:
                shift:
                  type: javascript
                  expr: flow_input.iter.value
                person:
                  type: javascript
                  expr: results.find_cover.person
    - id: publish_gaps
      summary: Publish the ids of the gaps that are left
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
              const attempts = results.fill_gaps;
              const absent = new Set(absences.filter(a => a.approved).map(a => a.person));
              const filled = new Set((attempts ?? []).filter(r => r && r.booking !== undefined).map(r => r.shift));
              return shifts.filter(s => absent.has(s.person) && !filled.has(s.id)).map(s => s.id);
