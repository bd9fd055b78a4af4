id: product-margin
surface: [oneshot, frontend-flow, cli, frontend-global]
category: workspace-reuse
difficulty: easy
tags: [core, smoke]
user_prompt: |
  Build a flow, f/evals/margin, that takes a `sku` and returns what we earn on one unit, in euros, as a number: the
  customer's price less what we pay the supplier. The workspace has a script for each of those. Run them as steps.
artifact: {kind: flow, path: f/evals/margin}
workspace_context: ../_shop
artifact_checks:
  - flow_inputs: [sku]
  - uses: [f/shop/get_price, f/shop/get_cost]
  - flow_has: {type: script, min: 2}
  - execute:
      - {args: {sku: mug}, expect: 8}
      - {args: {sku: lamp}, expect: 22}
      - {args: {sku: desk}, expect: 120}
      - {name: sold at a loss, args: {sku: tray}, expect: -2.75, tolerance: 0.001}
      - {name: sold at cost, args: {sku: card}, expect: 0}
      - {name: given away, args: {sku: sticker}, expect: -0.35, tolerance: 0.001}
