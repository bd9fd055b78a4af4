- mutant: 'flow.yaml: step lookups: branch 1: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'flow.yaml: step lookups: branch 2: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'flow.yaml: step lookups: branch 3: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'flow.yaml: step lookups: branch 4: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'flow.yaml: step lookups: branch 5: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'flow.yaml: step lookups: branch 6: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'turn 2: flow.yaml: step lookups: branch 1: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'turn 2: flow.yaml: step lookups: branch 2: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'turn 2: flow.yaml: step lookups: branch 3: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'turn 2: flow.yaml: step lookups: branch 4: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'turn 2: flow.yaml: step lookups: branch 5: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'turn 2: flow.yaml: step lookups: branch 6: with skip_failure: true'
  reason: The branch's only step has continue_on_error, so it never fails.
- mutant: 'flow.yaml: step stock: without skip_if'
  reason: For a download the branch passes on the flow's arguments, which hold no error and no stock.
- mutant: 'turn 2: flow.yaml: step stock: without skip_if'
  reason: For a download the branch passes on the flow's arguments, which hold no error and no stock.
- mutant: 'flow.yaml: step promo: if ([-reply.error?.message-]{+false+}) throw new'
  reason: The failure is tolerated, and has no price whether it is thrown or passed on.
- mutant: 'flow.yaml: step promo: if (reply.error?.message) [-throw new Error(reply.error.message)-]{+void 0+};'
  reason: The failure is tolerated, and has no price whether it is thrown or passed on.
- mutant: 'turn 2: flow.yaml: step promo: if ([-reply.error?.message-]{+false+}) throw new'
  reason: The failure is tolerated, and has no price whether it is thrown or passed on.
- mutant: 'turn 2: flow.yaml: step promo: if (reply.error?.message) [-throw new Error(reply.error.message)-]{+void 0+};'
  reason: The failure is tolerated, and has no price whether it is thrown or passed on.
- mutant: 'flow.yaml: step promo: without skip_if'
  reason: Without a code the branch passes on the flow's arguments, which hold no price.
- mutant: 'turn 2: flow.yaml: step promo: without skip_if'
  reason: Without a code the branch passes on the flow's arguments, which hold no price.
- mutant: 'turn 2: flow.yaml: step shipping: after express'
  reason: At most one of the two runs, and the other passes its result on.
- mutant: 'turn 2: flow.yaml: step shipping: skip_if: (!!flow_input.express && !([-results.lookups[5].error && -]!results.lookups[4].error))'
  reason: Standard shipping that answered is then also read, but express comes after it and takes its place.
- mutant: 'turn 2: flow.yaml: step save: saved_cents: [-results.lookups[1].error-]{+false+} ? null :'
  reason: Without a list price the difference is NaN, which is passed as null.
