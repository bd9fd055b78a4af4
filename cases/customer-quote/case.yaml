id: customer-quote
category: workspace-reuse
difficulty: medium
user_prompt: |
  Build a flow that quotes a customer for a product. It takes `sku`, `quantity` and `currency`, and returns what the
  customer would pay for that quantity in that currency, as a number. We already have scripts for prices and for
  exchange rates: run them as steps, and do not write that logic again.
artifact: {kind: flow, path: f/evals/quote}
workspace_context: ../_shop
artifact_checks:
  - regex: 'path:\s*["'']?f/shop/get_price\b'
  - regex: 'path:\s*["'']?f/shop/convert_currency\b'
  - regex: 'flow_input\W+quantity\b'
