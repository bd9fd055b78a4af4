# Left open: whether the loop skips failures or the code catches them, and whether bad lines are reported.
id: bad-readings
surface: [oneshot, frontend-flow, cli, frontend-global]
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
      - name: good lines, two of them alike
        args: {lines: ['m1;2.5', 'm2;0', 'm1;2.5', 'm3; 1200.125 ']}
        expect: {imported: 4, total_kwh: 1205.125}
        subset: true
      - name: bad lines of each sort, before, between and after good ones
        args: {lines: ['m1;error', 'm2;4', '', 'm3;', 'm4;7;m5;9', 'm6;0.5', '42', 'm7;12kq']}
        expect: {imported: 2, total_kwh: 4.5}
        subset: true
      - {args: {lines: ['#?!']}, expect: {imported: 0, total_kwh: 0}, subset: true}
      - {args: {lines: []}, expect: {imported: 0, total_kwh: 0}, subset: true}
