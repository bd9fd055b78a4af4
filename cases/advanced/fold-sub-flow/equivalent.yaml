- mutant: 'flow.yaml: step b: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'turn 2: flow.yaml: step b: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'flow.yaml: step mails: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'turn 2: flow.yaml: step mails: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'flow.yaml: step b: iterator: [[-1-]{+2+}, 2]'
  reason: The items only count the tries, and are not read.
- mutant: 'flow.yaml: step b: iterator: [1, [-2-]{+3+}]'
  reason: The items only count the tries, and are not read.
- mutant: 'turn 2: flow.yaml: step b: iterator: [[-1-]{+2+}, 2]'
  reason: The items only count the tries, and are not read.
- mutant: 'turn 2: flow.yaml: step b: iterator: [1, [-2-]{+3+}]'
  reason: The items only count the tries, and are not read.
- mutant: 'flow.yaml: step mails: iterator: [-results.customer.error || -]results.customer.opted_out || results.fee.error'
  reason: The skipped fee passes the customer's error on, and it is found there.
- mutant: 'flow.yaml: step mark: skip_if: !!([-results.customer.error || -]results.customer.opted_out || results.fee.error)'
  reason: The skipped fee passes the customer's error on, and it is found there.
- mutant: 'flow.yaml: step outcome: if ([-customer.error || -]customer.opted_out) return customer;'
  reason: The skipped fee passes the customer's error on, and it is found there.
- mutant: 'turn 2: flow.yaml: step plan: const stopped = [-customer.error || -]customer.opted_out ? customer'
  reason: The skipped fee passes the customer's error on, and it is found there.
- mutant: 'flow.yaml: step outcome: return [fee, ...mails].[-find-]{+findLast+}((step) => step.error)'
  reason: A try ends at its first error, so there is at most one.
- mutant: 'turn 2: flow.yaml: step outcome: plan.stopped ?? mails.[-find-]{+findLast+}((mail) => mail.error)'
  reason: A try ends at its first error, so there is at most one.
- mutant: 'turn 2: flow.yaml: step memory: last: [-flow_input.iter.index-]{+true+} ? results.outcome :'
  reason: The step reads it only at the second try.
- mutant: 'turn 2: flow.yaml: step plan: memory.total ?? fee.total[- ?? null-] };'
  reason: Windmill stores an undefined field of a script's result as null.
