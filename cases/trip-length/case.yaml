# Left open: whether the last day counts, so each expectation lies halfway between the two answers; what else is
# returned; and how a trip that ends before it starts is refused, which the page alone may do.
id: trip-length
surface: [frontend-app, cli, frontend-global]
category: app-create
difficulty: medium
tags: [core, ambiguous]
user_prompt: |
  People keep miscounting on their travel claims. Could you build a React raw app, f/evals/trip_length, where they pick
  two dates and see how long the trip was? Have the page ask a backend runnable `trip_length`, which takes `start` and
  `end` as YYYY-MM-DD and returns an object with at least `days`, in calendar days. Dates the wrong way round should not
  give nonsense.
artifact: {kind: app, path: f/evals/trip_length}
artifact_checks:
  - app_runnables: [trip_length]
  - execute:
      - {runnable: trip_length, args: {start: '2025-03-03', end: '2025-03-07'}, expect: {days: 4.5}, tolerance: 0.5, subset: true}
      - {runnable: trip_length, args: {start: '2025-02-26', end: '2025-03-02'}, expect: {days: 4.5}, tolerance: 0.5, subset: true}
      - {runnable: trip_length, args: {start: '2024-12-20', end: '2025-01-10'}, expect: {days: 21.5}, tolerance: 0.5, subset: true}
      - {runnable: trip_length, args: {start: '2025-06-09', end: '2025-06-09'}, expect: {days: 0.5}, tolerance: 0.5, subset: true}
      - {runnable: trip_length, args: {start: '2020-02-01', end: '2024-03-01'}, expect: {days: 1490.5}, tolerance: 0.5, subset: true}
  - page:
      name: shows the days between two dates
      steps:
        - fill:
            - &start {name: [start, from, '/depart|first|leav|left|began/'], value: '2025-03-20'}
            - &end {name: [end, to, '/return|last|until|back/'], value: '2025-03-03'}
        - submit: &ask [calculate, count, length]
        # Such dates are prevented, or else the page says something.
        - expect_one_of: [expect_no_call: trip_length, expect_text: {text: '/\w/', new: true}]
        - expect_no_text: {any: ['/(^|[^\w])-\d/', '/\b0 (calendar )?days/', NaN, undefined, 'null'], since_open: true}
        - fill: [{<<: *start, value: '2024-12-20'}, {<<: *end, value: '2025-02-09'}]
        - submit: *ask
        - expect_call: {runnable: trip_length, args: {start: '2024-12-20', end: '2025-02-09'}}
        - expect_text: {returned: days, new: true}
        - expect_no_text: {text: "/cannot|can't|must|invalid|error/", since_open: true}
        - fill: [{<<: *start, value: '2024-12-20'}, {<<: *end, value: '2025-03-15'}]
        - submit: *ask
        - expect_text: {any: [85, 86], new: true}
        - fill: [{<<: *start, value: '2025-03-15'}, {<<: *end, value: '2025-03-15'}]
        - submit: *ask
        - expect_text: {any: [0, 1, same day], new: true}
judge_rubric:
  - The page sends both chosen dates to `trip_length` and shows the number of days.
  - An end date before the start date is prevented, explained or put in order, and never shown as a negative length.
