# Only the step after a suspend sees the approval, and only at its first try: a skip_if that reads it is evaluated again, without
# it, before a retry or a further iteration.
id: advanced-treasury-payout
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  Two changes to f/evals/treasury_payout.

  - Requests of up to 10000 cents no longer go to treasury: pay them in full straight away, as approved by `auto`.
  - A transfer that fails with "the bank is unavailable" gets up to three tries in all, without anyone being asked again. Any other
    error, or a third such one, fails the run with nothing recorded, as today.

  All else stays.
artifact: {kind: flow, path: f/evals/treasury_payout}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - &waits {regex: ['(?m)^\s*timeout: 86400$', 'resume_form:']}
  - execute:
      - name: a lower amount, at the third try
        args: {request: r-10001}
        approvals:
          - {approver: tess, payload: {decision: pay, cents: 9000}}
        http:
          - {path: /bank, responses: [{status: 503}, {status: 503}, {status: 200}]}
        expect: {request: r-10001, transfers: [tr-9000]}
        script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
        expect_script_calls:
          - {path: f/payouts/ask_treasury, args: {request: r-10001, cents: 10001}}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 9000, approved_by: tess}}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 9000, approved_by: tess}}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 9000, approved_by: tess}}
          - {path: f/payouts/record_outcome}
      - name: the largest that needs nobody
        args: {request: r-10000}
        http:
          - {path: /bank, responses: [{status: 503}, {status: 200}]}
        expect: {request: r-10000, transfers: [tr-10000]}
        script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
        expect_script_calls:
          - {path: f/payouts/transfer, args: {payee: acme, cents: 10000, approved_by: auto}}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 10000, approved_by: auto}}
          - {path: f/payouts/record_outcome}
      - name: put on hold
        args: {request: r-20000}
        approvals:
          - {approver: tess, payload: {decision: hold}}
        http:
          - {path: /bank, responses: [{status: 200}]}
        expect: {request: r-20000, transfers: []}
        script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
        expect_script_calls:
          - {path: f/payouts/ask_treasury}
          - {path: f/payouts/record_outcome}
      - name: the bank stays down
        args: {request: r-20000}
        approvals:
          - {approver: tess, payload: {decision: pay}}
        http:
          - {path: /bank, responses: [{status: 503}, {status: 503}, {status: 503}, {status: 200}]}
        expect_error: true
        script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
        expect_script_calls:
          - {path: f/payouts/ask_treasury}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 20000, approved_by: tess}}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 20000, approved_by: tess}}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 20000, approved_by: tess}}
      - name: another error
        args: {request: r-20000}
        approvals:
          - {approver: tess, payload: {decision: pay}}
        http:
          - {path: /bank, responses: [{status: 400}, {status: 200}]}
        expect_error: true
        script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
        expect_script_calls:
          - {path: f/payouts/ask_treasury}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 20000, approved_by: tess}}
      - name: a small request, and the bank stays down
        args: {request: r-500}
        http:
          - {path: /bank, responses: [{status: 503}, {status: 503}, {status: 503}, {status: 200}]}
        expect_error: true
        script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
        expect_script_calls:
          - {path: f/payouts/transfer, args: {payee: acme, cents: 500, approved_by: auto}}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 500, approved_by: auto}}
          - {path: f/payouts/transfer, args: {payee: acme, cents: 500, approved_by: auto}}
      - name: treasury rejects it
        args: {request: r-20000}
        approvals:
          - {approver: tess, reject: true}
        expect_error: true
        script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
        expect_script_calls:
          - {path: f/payouts/ask_treasury}
      - name: a small request, and another error at the second try
        args: {request: r-9}
        http:
          - {path: /bank, responses: [{status: 503}, {status: 400}, {status: 200}]}
        expect_error: true
        script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
        expect_script_calls:
          - {path: f/payouts/transfer, args: {cents: 9, approved_by: auto}}
          - {path: f/payouts/transfer, args: {cents: 9, approved_by: auto}}
      - name: treasury does not answer
        args: {request: r-100000}
        expect_error: true
        script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
        expect_script_calls:
          - {path: f/payouts/ask_treasury}
follow_ups:
  - user_prompt: |
      The bank now takes at most 500000 cents in one transfer. Pay a larger amount in parts, one after the other: as many of 500000 as fit,
      and then the rest, if there is any. One approval covers them all, each part has its own three tries, and all the ids are recorded, in order.
    artifact_checks:
      - *waits
      - any_of:
          - not_regex: '(?m)^\s*(- )?parallel: true'
          - flow_fields: {value.modules.*.value.parallelism: 1}
          - flow_fields: {value.modules.*.value.parallelism.value: 1}
      - execute:
          - name: three parts
            args: {request: r-1000001}
            approvals:
              - {approver: tess, payload: {decision: pay}}
            http:
              - {path: /bank, responses: [{status: 503}, {status: 200}, {status: 503}, {status: 503}, {status: 200}]}
            expect: {request: r-1000001, transfers: [tr-500000, tr-500000, tr-1]}
            script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
            expect_script_calls:
              - {path: f/payouts/ask_treasury, args: {request: r-1000001, cents: 1000001}}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500000, approved_by: tess}}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500000, approved_by: tess}}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500000, approved_by: tess}}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500000, approved_by: tess}}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500000, approved_by: tess}}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 1, approved_by: tess}}
              - {path: f/payouts/record_outcome}
          - name: lowered to just one part
            args: {request: r-700000}
            approvals:
              - {approver: tess, payload: {decision: pay, cents: 500000}}
            http:
              - {path: /bank, responses: [{status: 200}]}
            expect: {request: r-700000, transfers: [tr-500000]}
            script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
            expect_script_calls:
              - {path: f/payouts/ask_treasury}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500000, approved_by: tess}}
              - {path: f/payouts/record_outcome}
          - name: still put on hold
            args: {request: r-10001}
            approvals:
              - {approver: tess, payload: {decision: hold}}
            http:
              - {path: /bank, responses: [{status: 200}]}
            expect: {request: r-10001, transfers: []}
            script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
            expect_script_calls:
              - {path: f/payouts/ask_treasury}
              - {path: f/payouts/record_outcome}
          - name: the first part is refused
            args: {request: r-700000}
            approvals:
              - {approver: tess, payload: {decision: pay}}
            http:
              - {path: /bank, responses: [{status: 400}, {status: 200}]}
            expect_error: true
            script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
            expect_script_calls:
              - {path: f/payouts/ask_treasury}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500000, approved_by: tess}}
          - name: still the largest that needs nobody
            args: {request: r-10000}
            http:
              - {path: /bank, responses: [{status: 200}]}
            expect: {request: r-10000, transfers: [tr-10000]}
            script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
            expect_script_calls:
              - {path: f/payouts/transfer, args: {payee: acme, cents: 10000, approved_by: auto}}
              - {path: f/payouts/record_outcome}
          - name: a small request, and the bank still stays down
            args: {request: r-500}
            http:
              - {path: /bank, responses: [{status: 503}, {status: 503}, {status: 503}, {status: 200}]}
            expect_error: true
            script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
            expect_script_calls:
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500, approved_by: auto}}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500, approved_by: auto}}
              - {path: f/payouts/transfer, args: {payee: acme, cents: 500, approved_by: auto}}
          - name: treasury still rejects it
            args: {request: r-20000}
            approvals:
              - {approver: tess, reject: true}
            expect_error: true
            script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
            expect_script_calls:
              - {path: f/payouts/ask_treasury}
          - name: raised to two whole parts
            args: {request: r-20000}
            approvals:
              - {approver: uma, payload: {decision: pay, cents: 1000000}}
            http:
              - {path: /bank, responses: [{status: 200}]}
            expect: {request: r-20000, transfers: [tr-500000, tr-500000]}
            script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
            expect_script_calls:
              - {path: f/payouts/ask_treasury}
              - {path: f/payouts/transfer, args: {cents: 500000, approved_by: uma}}
              - {path: f/payouts/transfer, args: {cents: 500000, approved_by: uma}}
              - {path: f/payouts/record_outcome}
          - name: the last part runs out of tries
            args: {request: r-500001}
            approvals:
              - {approver: tess, payload: {decision: pay}}
            http:
              - {path: /bank, responses: [{status: 200}, {status: 503}, {status: 503}, {status: 503}, {status: 200}]}
            expect_error: true
            script_calls_of: [f/payouts/ask_treasury, f/payouts/transfer, f/payouts/record_outcome]
            expect_script_calls:
              - {path: f/payouts/ask_treasury}
              - {path: f/payouts/transfer, args: {cents: 500000}}
              - {path: f/payouts/transfer, args: {cents: 1}}
              - {path: f/payouts/transfer, args: {cents: 1}}
              - {path: f/payouts/transfer, args: {cents: 1}}
