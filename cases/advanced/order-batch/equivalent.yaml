- mutant: 'flow.yaml: step undo_order: without reservation'
  reason: An input that is left out counts as null.
- mutant: 'flow.yaml: step undo_order: without policy'
  reason: An input that is left out counts as null.
- mutant: 'flow.yaml: step undo_order: without payment'
  reason: An input that is left out counts as null.
- mutant: 'turn 2: flow.yaml: step undo_order: without reservation'
  reason: An input that is left out counts as null.
- mutant: 'turn 2: flow.yaml: step undo_order: without policy'
  reason: An input that is left out counts as null.
- mutant: 'turn 2: flow.yaml: step undo_order: without payment'
  reason: An input that is left out counts as null.
- mutant: 'flow.yaml: step handle: branch 2 before branch 1'
  reason: An order that could not be read is not cancelled and has no customer, so the two conditions never hold together.
- mutant: 'turn 2: flow.yaml: step handle: branch 2 before branch 1'
  reason: An order that could not be read is not cancelled and has no customer, so the two conditions never hold together.
- mutant: 'flow.yaml: step leave: dropped'
  reason: An empty branch also hands the order on to the next step.
- mutant: 'turn 2: flow.yaml: step leave: dropped'
  reason: An empty branch also hands the order on to the next step.
- mutant: 'flow.yaml: step ship: policy: 50000 ? results.insure.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'flow.yaml: step ship: payment: 0 ? results.charge.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'flow.yaml: step undo: reservation: results.reserve.id[- ?? null-]'
  reason: A missing id reaches the script as null.
- mutant: 'flow.yaml: step undo: policy: 50000 ? results.insure.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'flow.yaml: step undo: payment: 0 ? results.charge.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: step ship: policy: 50000 ? results.insure.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: step ship: payment: 0 ? results.charge.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: step undo: reservation: results.reserve.id[- ?? null-]'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: step undo: policy: 50000 ? results.insure.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'turn 2: flow.yaml: step undo: payment: 0 ? results.charge.id[- ?? null-] : null'
  reason: A missing id reaches the script as null.
- mutant: 'flow.yaml: step tally: blocked: [...s.blocked, order.customer[- ?? null-]], streak: s.streak'
  reason: Windmill stores an undefined item of a script's result as null.
- mutant: 'turn 2: flow.yaml: step tally: blocked: [...s.blocked, order.customer[- ?? null-]], streak: s.streak'
  reason: Windmill stores an undefined item of a script's result as null.
- mutant: 'flow.yaml: step tally: before: results.tally[- ?? null-]'
  reason: A step that has not run yet already reads as null.
- mutant: 'turn 2: flow.yaml: step laps: iterator: [[-1-]{+2+}, 2]'
  reason: Only the index of a lap is read.
- mutant: 'turn 2: flow.yaml: step laps: iterator: [1, [-2-]{+3+}]'
  reason: Only the index of a lap is read.
- mutant: 'turn 2: flow.yaml: step start: value: : ({ends: {}, [-tracking: {}, -]later: [], blocked:'
  reason: Spreading a missing object adds nothing, and it is read only for orders that were shipped.
- mutant: 'turn 2: flow.yaml: step tally: reason: [-results.handle.undone && -]!results.order.error ? results.reserve.error?.message'
  reason: The step reads the reason only for an order that was undone.
- mutant: 'turn 2: flow.yaml: step laps: with skip_failures: true'
  reason: A failed lap leaves no state, so the next lap and the summary throw before any script is called.
