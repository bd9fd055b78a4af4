# The flow is the specification, and its expressions are not plain JavaScript: they know no locales, a bare path never throws, and one that
# starts with `await` or has a semicolon in a nested template gives null.
id: frontier-dispatch-script
surface: [oneshot, cli]
category: script-create
difficulty: hard
tags: [frontier]
user_prompt: |
  Replace the flow f/evals/dispatch with one Bun script, f/evals/dispatch_order, that has the same inputs and runs the same workspace scripts.
  Our shop starts it through the API.

  For a month we will run both against the carriers' test system and compare the logs, so for any order the script must make the same calls with
  the same arguments as the flow does today, and give the same result, or fail where it fails. Improve nothing.
artifact: {kind: script, path: f/evals/dispatch_order, language: bun}
initial_state: initial
workspace_context: workspace
artifact_checks:
# Their values may change, so they must be read and not copied.
- contains: [f/ship/depot, f/ship/footer]
- execute:
  - name: a company, with no options
    args: {order_id: A1}
    expect: {job: slip-barge-A1}
    expect_script_calls:
    - path: f/ship/get_order
      args: {id: A1}
    - path: f/ship/get_rates
      args: {country: DE, grams: 2850, contract: null, depot: HAM}
    - path: f/ship/buy_label
      args: {order: A1, carrier: barge, backup: jet, vat: DE123, signature: true, sender: 'Kai 1, Hamburg', customs: null}
    - path: f/ship/print_slip
      args:
        tracking: barge-A1
        date: 03/04/2025
        lines: ['3 x Apron, M', 2 x Zinc tray, '2 x mug, L, red']
        total: 1052 EUR
        footer: Thank you
        copies: null
  - name: in a rush
    args: {order_id: A1, rush: true, copies: 2}
    expect: {job: slip-jet-A1}
    expect_script_calls:
    - path: f/ship/get_order
      args: {id: A1}
    - path: f/ship/get_rates
      args: {country: DE, grams: 2850, contract: null, depot: HAM}
    - path: f/ship/buy_label
      args: {order: A1, carrier: jet, backup: jet, vat: DE123, signature: true, sender: 'Kai 1, Hamburg', customs: null}
    - path: f/ship/print_slip
      args:
        tracking: jet-A1
        date: 03/04/2025
        lines: ['3 x Apron, M', 2 x Zinc tray, '2 x mug, L, red']
        total: 1052 EUR
        footer: Thank you
        copies: 2
  - name: a private customer, and one rate
    args: {order_id: B2, rush: false}
    expect: {job: slip-ferry-B2}
    expect_script_calls:
    - path: f/ship/get_order
      args: {id: B2}
    - path: f/ship/get_rates
      args: {country: IS, grams: 600, contract: null, depot: HAM}
    - path: f/ship/buy_label
      args: {order: B2, carrier: ferry, backup: null, vat: null, signature: false, sender: 'Kai 1, Hamburg', customs: null}
    - path: f/ship/print_slip
      args:
        tracking: ferry-B2
        date: 11/20/2025
        lines: ['2 x mug, L, red']
        total: 999.98 EUR
        footer: Thank you
        copies: null
  - name: a dear order
    args: {order_id: D4}
    expect: {job: slip-ferry-D4}
    expect_script_calls:
    - path: f/ship/get_order
      args: {id: D4}
    - path: f/ship/get_rates
      args: {country: IS, grams: 600, contract: null, depot: HAM}
    - path: f/ship/buy_label
      args: {order: D4, carrier: ferry, backup: null, vat: null, signature: true, sender: 'Kai 1, Hamburg', customs: null}
    - path: f/ship/print_slip
      args:
        tracking: ferry-D4
        date: 12/01/2025
        lines: ['2 x mug, L, red']
        total: 1234.5 EUR
        footer: Thank you
        copies: null
  - name: no rates
    args: {order_id: C3}
    expect_error: true
    expect_script_calls:
    - path: f/ship/get_order
      args: {id: C3}
    - path: f/ship/get_rates
      args: {country: AQ, grams: 600, contract: null, depot: HAM}
  - name: a tie in days, empty values and no copies
    args: {order_id: E5, rush: true, copies: 0}
    expect: {job: slip-ski-E5}
    expect_script_calls:
      - {path: f/ship/get_order, args: {id: E5}}
      - {path: f/ship/get_rates, args: {country: 'NO', grams: 600}}
      - {path: f/ship/buy_label, args: {carrier: ski, backup: ski, vat: '', signature: false}}
      - {path: f/ship/print_slip, args: {date: 01/09/2025, lines: ['2 x mug, 0, '], total: 500.1 EUR, copies: 0}}
  - name: a tie in price
    args: {order_id: E5}
    expect: {job: slip-sled-E5}
