- mutant: 'flow.yaml: step after_leads: { ...before, cents, [-approved_by: [], -]outcome: answer.error?.name ==='
  reason: Nobody has approved before the leads, so the list is empty already.
- mutant: 'turn 2: flow.yaml: step after_leads: { ...before, cents, [-approved_by: [], -]outcome: answer.error?.name ==='
  reason: Nobody has approved before the leads, so the list is empty already.
- mutant: 'flow.yaml: step shares: const amount = [-Math.min(owed, total)-]{+(owed)+};'
  reason: The request is never more than is unrefunded.
- mutant: 'turn 2: flow.yaml: step shares: const amount = [-Math.min(owed, total)-]{+(owed)+};'
  reason: The request is never more than is unrefunded.
- mutant: 'flow.yaml: step shares: i) => ({ [-i, -]id: p.id, cents:'
  reason: The sort is stable, so ties keep the older payment first.
- mutant: 'flow.yaml: step note: i) => ({ [-i, -]id: p.id, cents:'
  reason: The sort is stable, so ties keep the older payment first.
- mutant: 'turn 2: flow.yaml: step shares: i) => ({ [-i, -]id: p.id, cents:'
  reason: The sort is stable, so ties keep the older payment first.
- mutant: 'turn 2: flow.yaml: step note: i) => ({ [-i, -]id: p.id, cents:'
  reason: The sort is stable, so ties keep the older payment first.
- mutant: 'flow.yaml: step shares: b.rest - a.rest[- || a.i - b.i-]).slice(0, odd)) s.cents++;'
  reason: The sort is stable, so ties keep the older payment first.
- mutant: 'flow.yaml: step note: b.rest - a.rest[- || a.i - b.i-]).slice(0, odd)) s.cents++;'
  reason: The sort is stable, so ties keep the older payment first.
- mutant: 'turn 2: flow.yaml: step shares: b.rest - a.rest[- || a.i - b.i-]).slice(0, odd)) s.cents++;'
  reason: The sort is stable, so ties keep the older payment first.
- mutant: 'turn 2: flow.yaml: step note: b.rest - a.rest[- || a.i - b.i-]).slice(0, odd)) s.cents++;'
  reason: The sort is stable, so ties keep the older payment first.
- mutant: 'flow.yaml: step each: iterator: [-results.finance.cents-]{+true+} ? results.finance.open :'
  reason: With nothing to pay, every share is 0 and is skipped.
- mutant: 'turn 2: flow.yaml: step each: iterator: [-results.finance.cents-]{+true+} ? results.finance.open :'
  reason: With nothing to pay, every share is 0 and is skipped.
- mutant: 'flow.yaml: step note: reply: results.refund[- ?? null-]'
  reason: The step before always has a result.
- mutant: 'turn 2: flow.yaml: step note: reply: results.refund[- ?? null-]'
  reason: The step before always has a result.
- mutant: 'turn 2: flow.yaml: step note: with continue_on_error: true'
  reason: Whichever step comes next then throws for lack of state, before any script is called.
- mutant: 'turn 2: flow.yaml: step each: with skip_failures: true'
  reason: A failed iteration leaves no state, so the steps after it throw before any script is called.
