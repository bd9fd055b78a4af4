id: bench-shift-pay
category: flow-create
difficulty: easy
tags: [bench]
user_prompt: |
  Build a flow that works out the pay for a shift. Its inputs are `start` and `end`, as 24-hour times like "09:30",
  and `hourly_rate`. Use one step to get the length of the shift in minutes; an end before the start means that it ran
  past midnight. Use a second step to return `{minutes, pay}`, with the pay rounded to two decimals. Both are numbers.
artifact: {kind: flow, path: f/evals/shift_pay}
artifact_checks:
  - flow_inputs: [start, end, hourly_rate]
  - flow_has: {type: [rawscript, script], min: 2}
  - execute:
      - name: a day shift
        args: {start: '09:00', end: '17:30', hourly_rate: 20}
        expect: {minutes: 510, pay: 170}
      - name: past midnight
        args: {start: '22:15', end: '06:00', hourly_rate: 18}
        expect: {minutes: 465, pay: 139.5}
      - name: pay that needs rounding
        args: {start: '08:05', end: '08:55', hourly_rate: 14}
        expect: {minutes: 50, pay: 11.67}
