id: order-total
category: flow-create
difficulty: easy
critical: true
tags: [smoke]
user_prompt: |
  Build a flow that takes `items`, a list of objects with a `price` and a `quantity`, and returns the order's total as a
  number. An empty list gives 0.
artifact: {kind: flow, path: f/evals/order_total}
artifact_checks:
  - regex: 'flow_input\W+items\b'
  - regex: '\bquantity\b'
    in: '**/*.{ts,py,go,sh}'
