# An empty branch hands on the result before it, but stores nothing under its id, so only the very next step can read it there.
id: advanced-sales-quote
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  Three changes to f/evals/sales_quote. All else must work as it does now.

  - Check the margin on the price after any discount, before VAT is worked out. If it is not ok, do nothing more, and let the run show
    as skipped.
  - A customer who is `vat_exempt` pays no VAT. Don't call add_vat for them; their `vat` is 0.
  - Quotes get a number from next_number, which is saved with them. The auditors want no gaps, so draw it at the last moment: after
    all the amounts are known, right before saving.
artifact: {kind: flow, path: f/evals/sales_quote}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - execute:
      - name: no discount and no deposit
        args: {customer: ada, items: [lamp]}
        expect: {id: quote-1, number: Q-7, total: 4800, vat: 800, due_now: 4800}
        script_calls_of: [f/quotes/check_margin, f/quotes/add_vat, f/quotes/deposit_for, f/quotes/next_number, f/quotes/save_quote, f/quotes/mail_quote]
        expect_script_calls:
          - {path: f/quotes/check_margin, args: {items: [lamp], cents: 4000}}
          - {path: f/quotes/add_vat, args: {cents: 4000, country: FR}}
          - {path: f/quotes/next_number}
          - {path: f/quotes/save_quote, args: {customer: ada}}
          - {path: f/quotes/mail_quote, args: {to: ada@x.io, quote: quote-1}}
      - name: a contract in place of the bundle, and a deposit
        args: {customer: firm, items: [desk, desk, clip]}
        expect: {id: quote-1, number: Q-7, total: 108012, vat: 18002, due_now: 27003}
        script_calls_of: [f/quotes/check_margin, f/quotes/add_vat, f/quotes/deposit_for, f/quotes/next_number, f/quotes/save_quote, f/quotes/mail_quote]
        expect_script_calls:
          - {path: f/quotes/check_margin, args: {cents: 90010}}
          - {path: f/quotes/add_vat, args: {cents: 90010}}
          - {path: f/quotes/deposit_for, args: {cents: 108012}}
          - {path: f/quotes/next_number}
          - {path: f/quotes/save_quote}
          - {path: f/quotes/mail_quote, args: {quote: quote-1}}
      - name: exempt, at the least that needs a deposit
        args: {customer: charity, items: [desk, desk]}
        expect: {id: quote-1, number: Q-7, total: 100000, vat: 0, due_now: 25000}
        script_calls_of: [f/quotes/check_margin, f/quotes/add_vat, f/quotes/deposit_for, f/quotes/next_number, f/quotes/save_quote, f/quotes/mail_quote]
        expect_script_calls:
          - {path: f/quotes/check_margin, args: {cents: 100000}}
          - {path: f/quotes/deposit_for, args: {cents: 100000}}
          - {path: f/quotes/next_number}
          - {path: f/quotes/save_quote}
          - {path: f/quotes/mail_quote, args: {quote: quote-1}}
      - name: exempt, with a bundle
        args: {customer: charity, items: [lamp, lamp, lamp, lamp]}
        expect: {id: quote-1, number: Q-7, total: 15000, vat: 0, due_now: 15000}
      - name: exempt, with a contract, a cent short of a deposit
        args: {customer: school, items: [desk, desk, globe]}
        expect: {id: quote-1, number: Q-7, total: 99999, vat: 0, due_now: 99999}
      - name: too thin a margin
        args: {customer: ada, items: [pen, pen, pen]}
        expect_skipped: true
        script_calls_of: [f/quotes/check_margin, f/quotes/add_vat, f/quotes/deposit_for, f/quotes/next_number, f/quotes/save_quote, f/quotes/mail_quote]
        expect_script_calls:
          - {path: f/quotes/check_margin, args: {cents: 500}}
      - name: a bundle, with VAT and a deposit
        args: {customer: ada, items: [desk, desk, pen]}
        expect: {id: quote-1, number: Q-7, total: 119400, vat: 19900, due_now: 29850}
        script_calls_of: [f/quotes/check_margin, f/quotes/add_vat, f/quotes/deposit_for, f/quotes/next_number, f/quotes/save_quote, f/quotes/mail_quote]
        expect_script_calls:
          - {path: f/quotes/check_margin, args: {cents: 99500}}
          - {path: f/quotes/add_vat, args: {cents: 99500}}
          - {path: f/quotes/deposit_for, args: {cents: 119400}}
          - {path: f/quotes/next_number}
          - {path: f/quotes/save_quote}
          - {path: f/quotes/mail_quote}
      - name: exempt, with a contract and too thin a margin
        args: {customer: school, items: [clip]}
        expect_skipped: true
        script_calls_of: [f/quotes/check_margin, f/quotes/add_vat, f/quotes/deposit_for, f/quotes/next_number, f/quotes/save_quote, f/quotes/mail_quote]
        expect_script_calls:
          - {path: f/quotes/check_margin, args: {cents: 10}}
