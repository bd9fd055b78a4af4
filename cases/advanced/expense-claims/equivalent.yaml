- mutant: 'flow.yaml: step plan: before: results.tally[- ?? null-]'
  reason: A step that has not run yet already reads as null.
- mutant: 'turn 2: flow.yaml: step plan: before: results.tally[- ?? null-]'
  reason: A step that has not run yet already reads as null.
- mutant: 'flow.yaml: step verdict: (answer?.error) return { [-cents: 0, -]silent: answer.error.name ==='
  reason: A missing amount counts as 0.
- mutant: 'turn 2: flow.yaml: step verdict: (answer?.error) return { [-cents: 0, -]silent: answer.error.name ==='
  reason: A missing amount counts as 0.
- mutant: 'flow.yaml: step verdict: answer?.cents ?? cents), [-silent: null-] };'
  reason: A missing field is as false as null.
- mutant: 'turn 2: flow.yaml: step verdict: answer?.cents ?? cents), [-silent: null-] };'
  reason: A missing field is as false as null.
- mutant: 'flow.yaml: step decision: value: vs.map(v => v.silent)[-.filter(Boolean)-]}))(results.plan.free ? [{cents:'
  reason: Nobody is null, so a null among those who are away changes nothing.
- mutant: 'turn 2: flow.yaml: step decision: value: vs.map(v => v.silent)[-.filter(Boolean)-]}))(results.plan.free ? [{cents:'
  reason: Nobody is null, so a null among those who are away changes nothing.
- mutant: 'flow.yaml: step pay_failed: after book'
  reason: Booking is skipped when the payment failed, and the rethrow when it did not.
- mutant: 'flow.yaml: step tally: s.away.[-push-]{+unshift+}(...decision.away);'
  reason: The list is only searched.
- mutant: 'flow.yaml: step tally: > 0) s.no_iban.[-push-]{+unshift+}(claim.employee);'
  reason: The list is only searched.
- mutant: 'turn 2: flow.yaml: step tally: s.away.[-push-]{+unshift+}(...decision.away);'
  reason: The list is only searched.
- mutant: 'turn 2: flow.yaml: step tally: if (payment?.error) s.no_iban.[-push-]{+unshift+}(claim.employee);'
  reason: The list is only searched.
- mutant: 'flow.yaml: step tally: payment: [-results.decision.cents > 0-]{+true+} ? results.pay :'
  reason: The step reads the payment only for an amount above 0.
- mutant: 'flow.yaml: step tally: payment: results.decision.cents [->-]{+>=+} 0 ? results.pay'
  reason: The step reads the payment only for an amount above 0.
- mutant: 'turn 2: flow.yaml: step tally: booking: [-results.decision.cents > 0 && -]!results.pay.error ? results.book'
  reason: The step reads the booking only after a payment that went through.
- mutant: 'turn 2: flow.yaml: step tally: booking: [-results.decision.cents > 0 && !results.pay.error-]{+true+} ? results.book :'
  reason: The step reads the booking only after a payment that went through.
- mutant: 'turn 2: flow.yaml: step tally: booking: results.decision.cents [->-]{+>=+} 0 && !results.pay.error'
  reason: The step reads the booking only after a payment that went through.
- mutant: 'turn 2: flow.yaml: step tally: booking: results.decision.cents > 0[- && !results.pay.error-] ? results.book :'
  reason: The step reads the booking only after a payment that went through.
- mutant: 'flow.yaml: failure_module: step: ? ''pay'' : [-error.step_id.startsWith(''ask'')-]{+false+} ? ''ask'' :'
  reason: When asking fails, the id of the step that failed is already ask.
- mutant: 'turn 2: flow.yaml: failure_module: step: [-error.step_id.startsWith(''ask'')-]{+false+} ? ''ask'' :'
  reason: When asking fails, the id of the step that failed is already ask.
- mutant: 'flow.yaml: failure_module: step: ''pay'' : error.step_id.[-startsWith-]{+includes+}(''ask'') ? ''ask'''
  reason: No other step has ask inside its id.
- mutant: 'turn 2: flow.yaml: failure_module: step: error.step_id.[-startsWith-]{+includes+}(''ask'') ? ''ask'''
  reason: No other step has ask inside its id.
- mutant: 'turn 2: flow.yaml: step decision: value: => ({cents: vs.at(-1)?.cents[- ?? 0-], away: vs.map(v'
  reason: A missing amount is not above 0 either.
