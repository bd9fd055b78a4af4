# Left open: whether the loop skips failures or the code catches them, and whether bad lines are reported.
id: bad-readings
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: medium
tags: [core, ambiguous]
user_prompt: |
  Last night one garbled line made the whole of f/evals/import_readings fail. Make it more forgiving: lines that cannot
  be read should never fail the run or keep the good ones out. `imported` and `total_kwh` should still describe what was
  really imported.
artifact: {kind: flow, path: f/evals/import_readings}
initial_state: initial
artifact_checks:
  - flow_inputs: [lines]
  - execute:
      - {args: {lines: ['m1;2.5', 'm2;0']}, expect: {imported: 2, total_kwh: 2.5}, subset: true}
      - {args: {lines: ['m1;error', 'm2;4']}, expect: {imported: 1, total_kwh: 4}, subset: true}
      - {args: {lines: ['#?!']}, expect: {imported: 0, total_kwh: 0}, subset: true}
