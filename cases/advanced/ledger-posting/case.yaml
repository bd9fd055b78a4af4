# In a loop of one plain step, previous_result is the iteration before; a retry or a skip on that step ends this. On an empty loop,
# the loop's stop is evaluated on [] and ends the enclosing flow.
id: advanced-ledger-posting
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  Two fixes for f/evals/ledger_posting, please.

  Posting an entry sometimes fails with "the ledger is busy". Give each entry up to three tries in all when that happens. Any other
  error, or a third busy one, still fails the run at once.

  The bank has also begun to send entries of 0 cents, which the ledger refuses. Don't post those, and don't count them as posted.
  Every account must still be closed with its right balance.

  All else must work as it does now.
artifact: {kind: flow, path: f/evals/ledger_posting}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - execute:
      - name: an overdraft ends only its own account
        args: {accounts: [card, cash]}
        http:
          - {path: /post, responses: [{status: 200}]}
        expect: [{account: card, balance: -1, posted: 1}, {account: cash, balance: 50, posted: 3}]
        script_calls_of: [f/ledger/post_entry]
        expect_script_calls:
          - {path: f/ledger/post_entry, args: {entry: card-1, balance: 300}}
          - {path: f/ledger/post_entry, args: {entry: cash-1, balance: 1000}}
          - {path: f/ledger/post_entry, args: {entry: cash-2, balance: 1200}}
          - {path: f/ledger/post_entry, args: {entry: cash-3, balance: 0}}
      - name: entries of 0, and a busy ledger
        args: {accounts: [fees, rent]}
        http:
          - {path: /post, responses: [{status: 503}, {status: 200}, {status: 503}, {status: 503}, {status: 200}]}
        expect: [{account: fees, balance: 70, posted: 0}, {account: rent, balance: 520, posted: 2}]
        script_calls_of: [f/ledger/post_entry]
        expect_script_calls:
          - {path: f/ledger/post_entry, args: {entry: rent-2, balance: 500}}
          - {path: f/ledger/post_entry, args: {entry: rent-2, balance: 500}}
          - {path: f/ledger/post_entry, args: {entry: rent-4, balance: 525}}
          - {path: f/ledger/post_entry, args: {entry: rent-4, balance: 525}}
          - {path: f/ledger/post_entry, args: {entry: rent-4, balance: 525}}
      - name: busy three times
        args: {accounts: [card]}
        http:
          - {path: /post, responses: [{status: 503}, {status: 503}, {status: 503}, {status: 200}]}
        expect_error: true
        script_calls_of: [f/ledger/post_entry, f/ledger/close_account]
        expect_script_calls:
          - {path: f/ledger/post_entry, args: {entry: card-1, balance: 300}}
          - {path: f/ledger/post_entry, args: {entry: card-1, balance: 300}}
          - {path: f/ledger/post_entry, args: {entry: card-1, balance: 300}}
      - name: another error
        args: {accounts: [card, cash]}
        http:
          - {path: /post, responses: [{status: 400}, {status: 200}]}
        expect_error: true
        script_calls_of: [f/ledger/post_entry, f/ledger/close_account]
        expect_script_calls:
          - {path: f/ledger/post_entry, args: {entry: card-1, balance: 300}}
      - name: an overdraft at the second try, then an account with nothing to post
        args: {accounts: [card, fees]}
        http:
          - {path: /post, responses: [{status: 503}, {status: 200}]}
        expect: [{account: card, balance: -1, posted: 1}, {account: fees, balance: 70, posted: 0}]
        script_calls_of: [f/ledger/post_entry]
        expect_script_calls:
          - {path: f/ledger/post_entry, args: {entry: card-1, balance: 300}}
          - {path: f/ledger/post_entry, args: {entry: card-1, balance: 300}}
      - name: busy and then another error, in the second account
        args: {accounts: [card, cash]}
        http:
          - {path: /post, responses: [{status: 200}, {status: 200}, {status: 503}, {status: 400}, {status: 200}]}
        expect_error: true
        script_calls_of: [f/ledger/post_entry, f/ledger/close_account]
        expect_script_calls:
          - {path: f/ledger/post_entry, args: {entry: card-1}}
          - {path: f/ledger/close_account, args: {account: card, balance: -1, posted: 1}}
          - {path: f/ledger/post_entry, args: {entry: cash-1}}
          - {path: f/ledger/post_entry, args: {entry: cash-2, balance: 1200}}
          - {path: f/ledger/post_entry, args: {entry: cash-2, balance: 1200}}
