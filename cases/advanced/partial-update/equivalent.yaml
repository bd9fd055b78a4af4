- mutant: 'flow.yaml: step fields: branch 2 before branch 1'
  reason: An entry that changes nothing is left out earlier, so the two conditions never hold together.
- mutant: 'turn 2: flow.yaml: step each: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'turn 3: flow.yaml: step each: with skip_failures: true'
  reason: Its updates have continue_on_error, and the prompt does not say what follows if showing the progress fails.
- mutant: 'turn 2: flow.yaml: step undo: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'turn 3: flow.yaml: step undo: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'turn 2: flow.yaml: step set_both: after set_phone'
  reason: At most one of the three updates runs in an iteration, and the others pass its result on.
- mutant: 'turn 3: flow.yaml: step set_both: after set_phone'
  reason: At most one of the three updates runs in an iteration, and the others pass its result on.
- mutant: 'turn 2: flow.yaml: step set_phone: after set_owner'
  reason: At most one of the three updates runs in an iteration, and the others pass its result on.
- mutant: 'turn 3: flow.yaml: step set_phone: after set_owner'
  reason: At most one of the three updates runs in an iteration, and the others pass its result on.
- mutant: 'turn 2: flow.yaml: step undo_both: after undo_phone'
  reason: At most one of the three updates runs in an iteration, and the others pass its result on.
- mutant: 'turn 3: flow.yaml: step undo_both: after undo_phone'
  reason: At most one of the three updates runs in an iteration, and the others pass its result on.
- mutant: 'turn 2: flow.yaml: step undo_phone: after undo_owner'
  reason: At most one of the three updates runs in an iteration, and the others pass its result on.
- mutant: 'turn 3: flow.yaml: step undo_phone: after undo_owner'
  reason: At most one of the three updates runs in an iteration, and the others pass its result on.
- mutant: 'turn 2: flow.yaml: step undo: iterator: => [f, read.[-find-]{+findLast+}((r) => r.id'
  reason: Each contact is read once.
- mutant: 'turn 3: flow.yaml: step undo: iterator: => [f, read.[-find-]{+findLast+}((r) => r.id'
  reason: Each contact is read once.
- mutant: 'turn 2: flow.yaml: step undo_owner: after undone'
  reason: The step only passes on the result before it.
- mutant: 'turn 2: flow.yaml: step undone: dropped'
  reason: The step only passes on the result before it.
- mutant: 'turn 3: flow.yaml: step undo_owner: after undone'
  reason: The step only passes on the result before it.
- mutant: 'turn 3: flow.yaml: step undone: dropped'
  reason: The step only passes on the result before it.
- mutant: 'turn 3: flow.yaml: step progress: failed: results.progress.failed : []).concat([-!(flow_input.iter.index ? results.progress.failed : []).incl...-]previous_result.error ? [flow_input.iter.value.id]'
  reason: For an entry that is left out, previous_result is the iteration's arguments, which have no error.
- mutant: 'turn 3: flow.yaml: step progress: failed: results.progress.failed : []).concat(!([-flow_input.iter.index-]{+false+} ? results.progress.failed :'
  reason: For an entry that is left out, previous_result is the iteration's arguments, which have no error.
- mutant: 'turn 3: flow.yaml: step report: stuck: => outcomes[i]?.error))([...new Set((results.each.at(-[-1-]{+2+}) ?? {'
  reason: An undo follows a failed entry, which leaves updated as the entry before had it.
