id: free-shipping
category: script-modify
difficulty: easy
critical: true
tags: [smoke]
user_prompt: |
  Domestic shipping is now free for orders worth 50 or more. Add a last input `order_value`, 0 by default, to the
  shipping cost script, and return 0 in that case. Everything else must work as before, errors included.
artifact: {kind: script, path: f/evals/shipping_cost, language: bun}
initial_state: initial
artifact_checks:
  - regex: '\bmain\b[^(\n]*\(\s*weight_kg\b[^)]*\bzone\b[^)]*\border_value\b[^),]*=\s*0\b'
  - regex: '\b50\b'
  - contains: 'unknown zone'
