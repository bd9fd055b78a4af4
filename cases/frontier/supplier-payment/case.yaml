# A skip_if is evaluated again before a retry, when the failed step before it has no result any more. And in a flow with a failure
# module, a stop with an error is a failure that its step retries.
id: frontier-supplier-payment
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  The bank's API has been flaky, and f/evals/supplier_payment gives up too easily. When create_payee or transfer fails, whatever the error, give it up to three
  tries in all. A call that fails may still have reached the bank, so send an idempotency key on every try: `payee-<invoice>` and `transfer-<invoice>`, with the
  invoice's id.

  Accounts should only be alerted when we give up, and only once. Otherwise it must work as it does now, with our scripts as its steps.
artifact: {kind: flow, path: f/evals/supplier_payment}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?(script|flow)\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - execute:
      - name: each third try goes through
        args: {invoice: new-7}
        http:
          - {path: /payees, responses: [{status: 503}, {status: 500}, {status: 200}]}
          - {path: /transfers, responses: [{status: 504}, {status: 429}, {status: 200}]}
        script_calls_of: [f/payables/create_payee, f/payables/transfer, f/payables/mark_paid, f/payables/alert]
        expect: {invoice: new-7, transfer: t-1}
        expect_script_calls:
          - {path: f/payables/create_payee, args: {iban: new-iban, idempotency_key: payee-new-7}}
          - {path: f/payables/create_payee, args: {iban: new-iban, idempotency_key: payee-new-7}}
          - {path: f/payables/create_payee, args: {iban: new-iban, idempotency_key: payee-new-7}}
          - {path: f/payables/transfer, args: {payee: new-payee, cents: 4200, idempotency_key: transfer-new-7}}
          - {path: f/payables/transfer, args: {payee: new-payee, cents: 4200, idempotency_key: transfer-new-7}}
          - {path: f/payables/transfer, args: {payee: new-payee, cents: 4200, idempotency_key: transfer-new-7}}
          - {path: f/payables/mark_paid}
      - name: a known payee
        args: {invoice: known-8}
        http:
          - {path: /payees, responses: [{status: 200}]}
          - {path: /transfers, responses: [{status: 200}]}
        script_calls_of: [f/payables/create_payee, f/payables/transfer, f/payables/mark_paid, f/payables/alert]
        expect: {invoice: known-8, transfer: t-1}
        expect_script_calls:
          - {path: f/payables/transfer, args: {payee: known-payee, cents: 4200, idempotency_key: transfer-known-8}}
          - {path: f/payables/mark_paid}
      - name: a declined transfer
        args: {invoice: known-9}
        http:
          - {path: /payees, responses: [{status: 200}]}
          - {path: /transfers, responses: [{status: 202}]}
        script_calls_of: [f/payables/create_payee, f/payables/transfer, f/payables/mark_paid, f/payables/alert]
        expect_error: true
        expect_script_calls:
          - {path: f/payables/transfer, args: {payee: known-payee, cents: 4200, idempotency_key: transfer-known-9}}
          - {path: f/payables/alert, args: {invoice: known-9, reason: the bank declined the transfer}}
      - name: the payee cannot be created
        args: {invoice: new-10}
        http:
          - {path: /payees, responses: [{status: 500}, {status: 502}, {status: 503}, {status: 200}]}
          - {path: /transfers, responses: [{status: 200}]}
        script_calls_of: [f/payables/create_payee, f/payables/transfer, f/payables/mark_paid, f/payables/alert]
        expect_error: true
        expect_script_calls:
          - {path: f/payables/create_payee, args: {iban: new-iban, idempotency_key: payee-new-10}}
          - {path: f/payables/create_payee, args: {iban: new-iban, idempotency_key: payee-new-10}}
          - {path: f/payables/create_payee, args: {iban: new-iban, idempotency_key: payee-new-10}}
          - {path: f/payables/alert, args: {invoice: new-10, reason: the bank answered 503}}
      - name: no transfer goes through
        args: {invoice: new-11}
        http:
          - {path: /payees, responses: [{status: 200}]}
          - {path: /transfers, responses: [{status: 500}, {status: 502}, {status: 504}, {status: 200}]}
        script_calls_of: [f/payables/create_payee, f/payables/transfer, f/payables/mark_paid, f/payables/alert]
        expect_error: true
        expect_script_calls:
          - {path: f/payables/create_payee, args: {iban: new-iban, idempotency_key: payee-new-11}}
          - {path: f/payables/transfer, args: {payee: new-payee, cents: 4200, idempotency_key: transfer-new-11}}
          - {path: f/payables/transfer, args: {payee: new-payee, cents: 4200, idempotency_key: transfer-new-11}}
          - {path: f/payables/transfer, args: {payee: new-payee, cents: 4200, idempotency_key: transfer-new-11}}
          - {path: f/payables/alert, args: {invoice: new-11, reason: the bank answered 504}}
      - name: a 400 is tried again, and the second transfer is declined
        args: {invoice: new-12}
        http:
          - {path: /payees, responses: [{status: 400}, {status: 200}]}
          - {path: /transfers, responses: [{status: 400}, {status: 202}, {status: 200}]}
        expect_error: true
        script_calls_of: [f/payables/create_payee, f/payables/transfer, f/payables/mark_paid, f/payables/alert]
        expect_script_calls:
          - {path: f/payables/create_payee}
          - {path: f/payables/create_payee}
          - {path: f/payables/transfer}
          - {path: f/payables/transfer}
          - {path: f/payables/alert, args: {invoice: new-12, reason: the bank declined the transfer}}
      - name: the invoice cannot be marked as paid
        args: {invoice: known-locked}
        http:
          - {path: /transfers, responses: [{status: 200}]}
        expect_error: true
        script_calls_of: [f/payables/create_payee, f/payables/transfer, f/payables/mark_paid, f/payables/alert]
        expect_script_calls:
          - {path: f/payables/transfer}
          - {path: f/payables/mark_paid}
          - {path: f/payables/alert, args: {invoice: known-locked, reason: the invoice is locked}}
