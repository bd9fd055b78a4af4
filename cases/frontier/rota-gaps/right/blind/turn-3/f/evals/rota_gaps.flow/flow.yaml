summary: Fill the gaps in a day's rota and publish those left
description: |-
  Finds the shifts of a day whose person has an approved absence. For each one in turn, looks for cover and books that person if there is one, until max_bookings bookings have gone through (no limit if it is not given). Publishes the ids of the gaps that are left in the rota's order (even if there are none), and returns what the publishing script returns.

  Both loops must stay sequential: each round makes at most one booking and resumes after the last shift that the previous round tried.

  Audit rule, which also applies to all future changes: the auditors allow only the reviewed scripts in f/rota, so this flow must have no inline scripts.
schema:
  $schema: https://json-schema.org/draft/2020-12/schema
  type: object
  properties:
    day:
      type: string
      description: The day whose rota is checked
    max_bookings:
      type: integer
      minimum: 0
      description: Stop looking for cover once this many bookings have gone through. May be 0. Leave empty for no limit.
  required:
    - day
  order:
    - day
    - max_bookings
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
      summary: One round per allowed booking
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: |-
            const shifts = results.list_shifts;
            const absences = results.list_absences;
            const absent = new Set(absences.filter(a => a.approved).map(a => a.person));
            const gapCount = shifts.filter(s => absent.has(s.person)).length;
            const rounds = Math.max(0, Math.min(flow_input.max_bookings ?? gapCount, gapCount));
            return Array.from({ length: rounds }, (_, i) => i);
        modules:
          - id: try_gaps
            summary: Try the untried gaps in turn until one booking goes through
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
                  const gaps = shifts.filter(s => absent.has(s.person)).map(s => s.id);
                  const firstRound = flow_input.iter.index === 0;
                  const lastSearch = firstRound ? null : results.find_cover;
                  const lastTried = gaps.indexOf(lastSearch?.shift);
                  return firstRound ? gaps : (lastTried < 0 ? [] : gaps.slice(lastTried + 1));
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
                  summary: Book that person, if there is one, and end the round on success
                  skip_if:
                    expr: results.find_cover.person == null
                  stop_after_if:
                    expr: result?.booking !== undefined
                    skip_if_stopped: false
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
              const rounds = results.fill_gaps;
              const absent = new Set(absences.filter(a => a.approved).map(a => a.person));
              const filled = new Set((rounds ?? []).flat().filter(r => r && r.booking !== undefined).map(r => r.shift));
              return shifts.filter(s => absent.has(s.person) && !filled.has(s.id)).map(s => s.id);
