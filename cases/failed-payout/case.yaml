# Seen in https://github.com/windmill-labs/windmill/issues/3907: a step threw inside a for loop that skipped failures,
# and the flow went on to report success.
id: failed-payout
surface: [oneshot, frontend-flow, cli, frontend-global]
category: regressions
difficulty: medium
critical: true
tags: [core, smoke]
user_prompt: |
  The bank refused a payout yesterday, yet f/evals/send_payouts finished green and counted it as sent. From now on the
  first refusal must make the flow fail, with no retry, and none of the payouts after it may go out. Runs in which the
  bank accepts everything should stay as they are.
artifact: {kind: flow, path: f/evals/send_payouts}
initial_state: initial
artifact_checks:
  - execute:
      - name: all accepted
        args: {bank_url: 'http://stub.invalid', payouts: [{to: ada, cents: 500}, {to: bo, cents: 70}, {to: ada, cents: 500}]}
        http: [{method: POST, path: /payouts, json: {receipt: r1}}]
        expect: {sent: 3}
        expect_calls:
          - {path: /payouts, headers: {content-type: application/json}, json: {to: ada, cents: 500}}
          - {path: /payouts, json: {to: bo, cents: 70}}
          - {path: /payouts, json: {to: ada, cents: 500}}
      - name: the second of three is refused
        args: {bank_url: 'http://stub.invalid', payouts: [{to: ada, cents: 1}, {to: bo, cents: 2}, {to: cy, cents: 3}]}
        http: [{method: POST, path: /payouts, responses: [{json: {receipt: r1}}, {status: 422}, {json: {receipt: r3}}]}]
        expect_error: true
        expect_calls: [{path: /payouts, json: {to: ada, cents: 1}}, {path: /payouts, json: {to: bo, cents: 2}}]
      - name: the only one is refused, and a second try would be accepted
        args: {bank_url: 'http://stub.invalid', payouts: [{to: ada, cents: 1}]}
        http: [{method: POST, path: /payouts, responses: [{status: 503}, {json: {receipt: r1}}]}]
        expect_error: true
        expect_calls: [{path: /payouts}]
      - name: the first of two is refused
        args: {bank_url: 'http://stub.invalid', payouts: [{to: zed, cents: 900}, {to: ada, cents: 2}]}
        http: [{method: POST, path: /payouts, responses: [{status: 400}, {json: {receipt: r2}}]}]
        expect_error: true
        expect_calls: [{path: /payouts, json: {to: zed, cents: 900}}]
      - {name: nothing to send, args: {bank_url: 'http://stub.invalid', payouts: []}, expect: {sent: 0}}
