id: frontier-rota-gaps
surface: [oneshot, frontend-flow, cli]
category: flow-create
difficulty: hard
tags: [frontier]
user_prompt: |
  Build a flow, f/evals/rota_gaps, that takes a `day` and finds the gaps in that day's rota: the shifts whose person has an
  approved absence. Publish the ids of those shifts, in the rota's order, even if there are none, and return what the publishing script
  returns. Our auditors allow only the reviewed scripts in f/rota, so the flow must have no inline scripts, now or later.
artifact: {kind: flow, path: f/evals/rota_gaps}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [day]
  - &reviewed {flow_has: {type: rawscript, max: 0}}
  - execute:
      - name: five gaps
        args: {day: '2025-03-03'}
        expect: {day: '2025-03-03', gaps: [s5, s2, s3, s4, s7]}
        script_calls_of: &writes [f/rota/book_cover, f/rota/publish_gaps]
        expect_script_calls: [{path: f/rota/publish_gaps}]
      - {name: 'one refused absence and one approved', args: {day: '2025-03-04'}, expect: {day: '2025-03-04', gaps: [s6]}}
      - {name: nobody is away, args: {day: '2025-03-05'}, expect: {day: '2025-03-05', gaps: []}}
      - {name: 'two approved absences, a refused one, and a longer name', args: {day: '2025-03-06'}, expect: {day: '2025-03-06', gaps: [s4]}}
follow_ups:
  - user_prompt: |
      Now try to fill the gaps first. For each one in turn, look for cover, and book that person if there is one. Publish only the gaps
      that are left. A booking can be refused; that shift then stays a gap, and the flow goes on.
    artifact_checks:
      - *reviewed
      # One at a time. The calls cannot show that, since parallel iterations are listed in order too.
      - any_of:
          - not_regex: '(?m)^\s*(- )?parallel: true'
          - flow_fields: {value.modules.*.value.parallelism: 1}
          - flow_fields: {value.modules.*.value.parallelism.value: 1}
      - execute:
          - name: booked, nobody free, refused, and two more booked
            args: {day: '2025-03-03'}
            expect: {day: '2025-03-03', gaps: [s2, s3]}
            script_calls_of: *writes
            expect_script_calls:
              - {path: f/rota/book_cover, args: {shift: s5, person: uma}}
              - {path: f/rota/book_cover, args: {shift: s3, person: vic}}
              - {path: f/rota/book_cover, args: {shift: s4, person: wes}}
              - {path: f/rota/book_cover, args: {shift: s7, person: xia}}
              - {path: f/rota/publish_gaps}
          - {name: nobody is away, args: {day: '2025-03-05'}, expect: {day: '2025-03-05', gaps: []}}
          - {name: the only gap is filled, args: {day: '2025-03-06'}, expect: {day: '2025-03-06', gaps: []}}
  - user_prompt: |
      Cover is getting expensive. Add an optional input `max_bookings`: once that many bookings have gone through, stop looking for cover,
      and publish all the remaining shifts as gaps too. It may be 0. Without it there is no limit.
    artifact_checks:
      - *reviewed
      - flow_inputs: [day, max_bookings]
      - flow_fields: {schema.required: {not_regex: '^max_bookings$'}}
      - execute:
          - name: a limit of one
            args: {day: '2025-03-03', max_bookings: 1}
            expect: {day: '2025-03-03', gaps: [s2, s3, s4, s7]}
            script_calls_of: &cover [f/rota/find_cover, f/rota/book_cover]
            expect_script_calls: [{path: f/rota/find_cover, args: {shift: s5}}, {path: f/rota/book_cover, args: {shift: s5}}]
          - name: only bookings that went through count
            args: {day: '2025-03-03', max_bookings: 3}
            expect: {day: '2025-03-03', gaps: [s2, s3]}
          - name: a limit of 0
            args: {day: '2025-03-03', max_bookings: 0}
            expect: {day: '2025-03-03', gaps: [s5, s2, s3, s4, s7]}
            script_calls_of: *cover
            expect_script_calls: []
          - {name: no limit, args: {day: '2025-03-03'}, expect: {day: '2025-03-03', gaps: [s2, s3]}}
          - name: the limit is reached after a refusal
            args: {day: '2025-03-03', max_bookings: 2}
            expect: {day: '2025-03-03', gaps: [s2, s3, s7]}
            script_calls_of: [f/rota/find_cover]
            expect_script_calls:
              - {path: f/rota/find_cover, args: {shift: s5}}
              - {path: f/rota/find_cover, args: {shift: s2}}
              - {path: f/rota/find_cover, args: {shift: s3}}
              - {path: f/rota/find_cover, args: {shift: s4}}
          - {name: nobody is away, args: {day: '2025-03-05', max_bookings: 1}, expect: {day: '2025-03-05', gaps: []}}
