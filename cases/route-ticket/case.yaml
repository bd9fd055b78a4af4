id: route-ticket
surface: [oneshot, frontend-flow, cli, frontend-global]
category: flow-create
difficulty: medium
tags: [core]
user_prompt: |
  Make a flow, f/evals/route_ticket, that routes a support ticket. Its inputs are `subject` and `priority`, a whole
  number from 1 to 5. Use a branch step, so that the two paths show in the flow's graph and only one of them runs:
  priority 4 or 5 goes to the queue "on-call", and anything lower to "support". The flow returns `{queue, subject}`.
artifact: {kind: flow, path: f/evals/route_ticket}
artifact_checks:
  - flow_inputs: [subject, priority]
  - flow_has: {type: branchone}
  - execute:
      - {args: {subject: Site is down, priority: 5}, expect: {queue: on-call, subject: Site is down}}
      - {args: {subject: ' Slow checkout', priority: 4}, expect: {queue: on-call, subject: ' Slow checkout'}}
      - {args: {subject: A typo, priority: 3}, expect: {queue: support, subject: A typo}}
      - {args: {subject: 'URGENT: new logo ', priority: 2}, expect: {queue: support, subject: 'URGENT: new logo '}}
      - {args: {subject: '', priority: 1}, expect: {queue: support, subject: ''}}
      - name: a long subject, on call
        args:
          subject: &long 'Re: "Pay now" & <Back> both fail for Zoë''s team,  who pay $5 a seat, on every page of the shop since the release that went out on Monday'
          priority: 4
        expect: {queue: on-call, subject: *long}
      - {name: 'a long subject, support', args: {subject: *long, priority: 3}, expect: {queue: support, subject: *long}}
