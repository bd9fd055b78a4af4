- mutant: 'flow.yaml: step compare: return clock(summer).[-startsWith-]{+includes+}(local) ? summer'
  reason: A date with its time can stand only at the start of the clock's text.
- mutant: 'flow.yaml: step compare: times[i + 1][- ?? Infinity-], cents };'
  reason: Only stretches before the reduction are asked for their end, and the last stretch is never one.
- mutant: 'flow.yaml: step compare: now = stretches.at(-1)?.cents[- ?? null-];'
  reason: It is undefined only when there are no stretches, and then there is no cut either.
- mutant: 'flow.yaml: step compare: 0 && changes[i].cents [-<-]{+<=+} changes[i - 1].cents;'
  reason: Successive changes never have the same price.
- mutant: 'flow.yaml: step compare: if ([-price.error-]{+false+}) throw new'
  reason: The next line then throws for lack of rules, and the prompt does not say what the run's error is.
- mutant: 'flow.yaml: step compare: if (price.error) [-throw new Error(price.error.message)-]{+void 0+};'
  reason: The next line then throws for lack of rules, and the prompt does not say what the run's error is.
- mutant: 'flow.yaml: step compare: const known = [-last_run && -]drop(price.rules, last_run);'
  reason: Without a last run the time is NaN, which gives no stretches and so no drop.
- mutant: 'flow.yaml: step compare: last_run: flow_input.last_run[- ?? null-]'
  reason: A missing input already reads as null.
