- mutant: 'flow.yaml: step people: t.name, role: m.role [-??-]{+||+} "viewer" })));'
  reason: They differ only for an empty role, and the prompt speaks only of a missing one.
- mutant: 'turn 2: flow.yaml: step state: team.name, role: member.role [-??-]{+||+} "viewer" } };'
  reason: They differ only for an empty role, and the prompt speaks only of a missing one.
- mutant: 'flow.yaml: step each: with skip_failures: true'
  reason: Only the grant can fail, and it has continue_on_error.
- mutant: 'turn 2: flow.yaml: step work: with skip_failures: true'
  reason: Only the grant and the revoke can fail, and they have continue_on_error.
- mutant: 'turn 2: flow.yaml: step state: state.closed || state.fresh.length [->=-]{+==+} (team.max_new ?? Infinity))'
  reason: The count rises by one from 0 and is compared before each member, so it meets max_new before it can pass it.
- mutant: 'turn 2: flow.yaml: step state: state.fresh.length >= (team.max_new[- ?? Infinity-])) {'
  reason: No count is at least undefined. They differ only for a max_new of null, to which the prompt gives no meaning.
- mutant: 'turn 2: flow.yaml: step state: else if ((state.status[member.email] [-??-]{+||+} "revoked") === "revoked")'
  reason: A status is never empty.
- mutant: 'turn 2: flow.yaml: step report: => m.email)))) report[status[email] [-??-]{+||+} "not_tried"].push(email);'
  reason: A status is never empty.
- mutant: 'turn 2: flow.yaml: step state: state: results.state[- ?? null-]'
  reason: A step that has not run yet already reads as null.
- mutant: 'turn 2: flow.yaml: step state: reply: results.reply[- ?? null-]'
  reason: A step that has not run yet already reads as null.
- mutant: 'turn 2: flow.yaml: step grant: after revoke'
  reason: Just one of the two runs in an iteration, and the other passes its result on.
