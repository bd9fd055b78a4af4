id: route-ticket
category: flow-create
difficulty: medium
user_prompt: |
  Make a flow that routes a support ticket. Its inputs are `subject` and `priority`, a whole number from 1 to 5. Use a
  branch step, so that the two paths show in the flow's graph and only one of them runs: priority 4 or 5 goes to the
  queue "on-call", and anything lower to "support". The flow returns `{queue, subject}`.
artifact: {kind: flow, path: f/evals/route_ticket}
artifact_checks:
  - regex: 'type:\s*["'']?branchone\b'
  - contains: [on-call, support]
    in: '**'
