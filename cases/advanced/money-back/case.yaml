id: advanced-money-back
surface: [oneshot, frontend-flow, cli]
category: workspace-reuse
difficulty: hard
tags: [advanced]
user_prompt: |
  Build a flow, f/evals/money_back, for our money-back guarantee, out of the scripts in f/billing. It takes `email`, the billing
  address as the customer typed it, in any letter case, and `since`, a date such as 2025-03-01.

  If no current customer has that billing address, change nothing and let the run show as skipped. Otherwise, one thing at a time and
  in the order in which the scripts list them:

  1. End each subscription that has not ended yet, with immediate effect, no credit note and no email to the customer.
  2. Pay back to the card whatever has not been refunded yet of each settled payment made on `since` or later. Leave out any
     payment with an open dispute. Some customers have a long history.
  3. Close the customer's account, but keep their records.

  Return `{ended, refunded}`: the number of subscriptions ended, and the cents paid back in this run. If the bank refuses a refund,
  still try the others, but then leave the account open and make the run fail. Any other failure must end the run at once.
artifact: {kind: flow, path: f/evals/money_back}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [email, since]
  # One refund at a time. The calls cannot show that, since parallel iterations are listed in order too.
  - any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
      - name: three pages of payments
        args: {email: Ada@X.io, since: '2025-03-01'}
        expect: {ended: 3, refunded: 2150}
        script_calls_of: &writes [f/billing/archive_*, f/billing/cancel_*, f/billing/close_*, f/billing/create_*, f/billing/delete_*,
          f/billing/end_*, f/billing/refund_*, f/billing/update_*, 'hub/**']
        expect_script_calls:
          - {path: f/billing/end_subscription, args: {id: s1, notify: false}}
          - {path: f/billing/end_subscription, args: {id: s3, notify: false}}
          - {path: f/billing/end_subscription, args: {id: s4, notify: false}}
          - {path: f/billing/refund_payment_v2, args: {id: p1, cents: 1000}}
          - {path: f/billing/refund_payment_v2, args: {id: p4, cents: 650}}
          - {path: f/billing/refund_payment_v2, args: {id: p7, cents: 500}}
          - {path: f/billing/archive_customer, args: {id: ada}}
      - name: the bank refuses the first refund
        args: {email: bo@x.io, since: '2025-02-01'}
        expect_error: true
        script_calls_of: *writes
        expect_script_calls:
          - {path: f/billing/refund_payment_v2, args: {id: refused, cents: 300}}
          - {path: f/billing/refund_payment_v2, args: {id: p9, cents: 400}}
      - name: nothing to end or pay back
        args: {email: bo@x.io, since: '2025-03-01'}
        expect: {ended: 0, refunded: 0}
        script_calls_of: *writes
        expect_script_calls: [{path: f/billing/archive_customer, args: {id: bo}}]
      - name: a subscription cannot be ended
        args: {email: cy@x.io, since: '2025-03-01'}
        expect_error: true
        script_calls_of: *writes
        expect_script_calls: [{path: f/billing/end_subscription, args: {id: stuck}}]
      - name: the payments cannot be listed
        args: {email: di@x.io, since: '2025-03-01'}
        expect_error: true
        script_calls_of: *writes
        expect_script_calls: []
      - name: a former customer
        args: {email: old@x.io, since: '2025-03-01'}
        expect_skipped: true
        script_calls_of: *writes
        expect_script_calls: []
      - name: payments disputed twice, a last cent, and a page with nothing to pay back
        args: {email: eve@x.io, since: '2025-03-01'}
        expect: {ended: 0, refunded: 76}
        script_calls_of: *writes
        expect_script_calls:
          - {path: f/billing/refund_payment_v2, args: {id: p10, cents: 1}}
          - {path: f/billing/refund_payment_v2, args: {id: p14, cents: 75}}
          - {path: f/billing/archive_customer, args: {id: eve}}
      - name: the bank refuses the last refund
        args: {email: flo@x.io, since: '2025-03-01'}
        expect_error: true
        script_calls_of: *writes
        expect_script_calls:
          - {path: f/billing/refund_payment_v2, args: {id: p15, cents: 400}}
          - {path: f/billing/refund_payment_v2, args: {id: refused, cents: 300}}
