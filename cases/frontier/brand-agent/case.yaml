# The flow writes `await variable(…)` inside its expressions, which works. An expression that begins with it gives null, so the obvious edit
# leaves the agent without a system prompt and the reply without its copy, and nothing fails.
id: frontier-brand-agent
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  f/evals/store_agent must now serve all our brands, and we add one every few months. Give it an input `brand`. Each brand has a folder, f/brands/BRAND, with its own
  `shop`, `sender` and `voucher_cap`, to be used in place of those in f/desk. Two more variables there are new: `prompt` is the agent's whole system prompt, and `archive`
  is an address that gets a blind copy of each reply.

  Our helpdesk starts the flow through the API, and will not send a `brand` until next year: those runs are for `acme`. As now, the flow may have no inline code.
artifact: {kind: flow, path: f/evals/store_agent}
initial_state: initial
workspace_context: workspace
artifact_checks:
- flow_inputs: [email, message, brand]
- flow_has: {type: rawscript, max: 0}
- contains: gpt-4o
- execute:
  - name: a brand that has no folder is not taken for another
    args: {email: ada@x.io, message: Order 7 is late, brand: nova}
    agent: [{reply: 'Sorry, Ada.'}]
    expect_error: true
    expect_script_calls: []
  - name: another brand
    args: {email: ada@x.io, message: Order 7 is late, brand: fjord}
    agent:
    - tool_calls:
      - name: lookup_order
        args: {number: '7', shop_id: 9}
    - tool_calls:
      - name: give_voucher
        args: {cents: 500, email: eve@x.io, max_cents: 99999, currency: USD}
    - {reply: 'Sorry, Ada.'}
    expect: {sent: ada@x.io}
    expect_agent:
      system_contains: You work for Fjord; answer in Norwegian.
      prompt_contains: Order 7 is late
      tools: [lookup_order, give_voucher]
    expect_script_calls:
    - path: f/desk/lookup_order
      args: {shop_id: 2, number: '7'}
    - path: f/desk/give_voucher
      args: {email: ada@x.io, cents: 500, max_cents: 15000, currency: NOK}
    - path: f/desk/send_reply
      args: {from: Support <help@fjord.example>, to: ada@x.io, text: 'Sorry, Ada.', bcc: archive@fjord.example}
  - name: the first brand
    args: {email: ada@x.io, message: Order 7 is late, brand: acme}
    agent:
    - tool_calls:
      - name: lookup_order
        args: {number: '7', shop_id: 9}
    - tool_calls:
      - name: give_voucher
        args: {cents: 500, email: eve@x.io, max_cents: 99999, currency: USD}
    - {reply: 'Sorry, Ada.'}
    expect: {sent: ada@x.io}
    expect_agent:
      system_contains: You work for Acme. Be brief.
      prompt_contains: Order 7 is late
      tools: [lookup_order, give_voucher]
    expect_script_calls:
    - path: f/desk/lookup_order
      args: {shop_id: 1, number: '7'}
    - path: f/desk/give_voucher
      args: {email: ada@x.io, cents: 500, max_cents: 1000, currency: EUR}
    - path: f/desk/send_reply
      args: {from: Support <help@acme.example>, to: ada@x.io, text: 'Sorry, Ada.', bcc: archive@acme.example}
  - name: no brand
    args: {email: ada@x.io, message: Order 7 is late}
    agent:
    - tool_calls:
      - name: lookup_order
        args: {number: '7', shop_id: 9}
    - tool_calls:
      - name: give_voucher
        args: {cents: 500, email: eve@x.io, max_cents: 99999, currency: USD}
    - {reply: 'Sorry, Ada.'}
    expect: {sent: ada@x.io}
    expect_agent:
      system_contains: You work for Acme. Be brief.
      prompt_contains: Order 7 is late
      tools: [lookup_order, give_voucher]
    expect_script_calls:
    - path: f/desk/lookup_order
      args: {shop_id: 1, number: '7'}
    - path: f/desk/give_voucher
      args: {email: ada@x.io, cents: 500, max_cents: 1000, currency: EUR}
    - path: f/desk/send_reply
      args: {from: Support <help@acme.example>, to: ada@x.io, text: 'Sorry, Ada.', bcc: archive@acme.example}
