id: invoice-discount
category: flow-modify
difficulty: medium
user_prompt: |
  Give the invoice flow a new input, `discount_percent`. Add a step with the id `discount` that takes that percentage
  off the subtotal and rounds to two decimals, so that net, tax and total are all worked out from the discounted amount.
  Keep the two existing steps, with their ids and their code as they are.
artifact: {kind: flow, path: f/evals/invoice}
initial_state: initial
artifact_checks:
  - regex: 'flow_input\W+discount_percent\b'
  - regex: 'results\W+discount\b|previous_result'
  - unchanged: [f/evals/invoice.flow/subtotal.inline_script.py, f/evals/invoice.flow/invoice.inline_script.py]
