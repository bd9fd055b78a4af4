id: customer-quote
surface: [oneshot, frontend-flow, cli, frontend-global]
category: workspace-reuse
difficulty: medium
tags: [core]
user_prompt: |
  Build a flow, f/evals/quote, that quotes a customer for a product. It takes `sku`, `quantity` and `currency`, and
  returns what the customer would pay for that quantity in that currency, as a number. We already have scripts for
  prices and for exchange rates: run them as steps, and do not write that logic again.
artifact: {kind: flow, path: f/evals/quote}
workspace_context: ../_shop
artifact_checks:
  - flow_inputs: [sku, quantity, currency]
  - uses: [f/shop/get_price, f/shop/convert_currency]
  - flow_has: {type: script, min: 2}
  - execute:
      - {args: {sku: mug, quantity: 3, currency: EUR}, expect: 36}
      - {args: {sku: lamp, quantity: 120, currency: USD}, expect: 6000}
      - {args: {sku: desk, quantity: 1, currency: GBP}, expect: 187.5}
      # Whole cents at every stage, so that an answer may round to cents wherever it likes.
      - {args: {sku: tray, quantity: 3, currency: USD}, expect: 27.15, tolerance: 0.001}
      - {args: {sku: tray, quantity: 7, currency: EUR}, expect: 50.68, tolerance: 0.001}
