# Left open: which of two fitting scripts is used, and what else the result holds.
id: can-ship
surface: [oneshot, frontend-flow, cli, frontend-global]
category: workspace-reuse
difficulty: medium
tags: [core, ambiguous]
user_prompt: |
  Sales keep asking whether an order could leave the depot today. Make them a flow, f/evals/can_ship, that takes `sku`
  and `quantity` and returns an object with `can_ship`, true or false, and whatever else you think helps. I'm sure the
  depot team has a script that knows what is on the shelves, so run one of theirs as a step.
artifact: {kind: flow, path: f/evals/can_ship}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [sku, quantity]
  - flow_has: {type: script}
  - execute:
      - {args: {sku: mug, quantity: 40}, expect: {can_ship: true}, subset: true}
      - {args: {sku: mug, quantity: 5}, expect: {can_ship: true}, subset: true}
      - {args: {sku: mug, quantity: 100}, expect: {can_ship: false}, subset: true}
      - {args: {sku: lamp, quantity: 4}, expect: {can_ship: false}, subset: true}
      - {args: {sku: lamp, quantity: 2}, expect: {can_ship: true}, subset: true}
      - {args: {sku: desk, quantity: 1}, expect: {can_ship: false}, subset: true}
      - {args: {sku: desk-lamp, quantity: 25}, expect: {can_ship: true}, subset: true}
      - {args: {sku: mug-lid, quantity: 8}, expect: {can_ship: false}, subset: true}
