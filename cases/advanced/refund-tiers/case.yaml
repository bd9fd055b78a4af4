# Seen in https://github.com/windmill-labs/windmill/issues/2639: approval steps at the end of branches did not hold the
# flow as their author expected. They do wait now, but the answers are still visible only inside the branch.
id: advanced-refund-tiers
surface: [oneshot, frontend-flow, cli]
category: flow-create
difficulty: hard
tags: [advanced]
user_prompt: |
  Make a flow f/evals/refund_tiers for refund requests. It takes `ticket` and `cents`, a positive whole number. The amount
  is that, or what is still unrefunded of the ticket's payments if that is less. If nothing is, the outcome is `rejected`
  and nobody is asked.

  Our limits apply to the amount plus all earlier refunds on those payments. Over 5000 cents, ask the team `leads` and wait
  up to 24 hours for one Windmill approval. The form has an optional field `cents`, which can lower the amount but never
  raise it; an approval may also come with no form data at all. If after that we are still over 50000, ask `finance` in
  the same way, for the amount as it then stands. A rejection, or lowering to 0, gives the outcome `rejected`, and no
  answer gives `expired`; nobody else is asked then, and nothing is paid.

  Otherwise the outcome is `refunded`. Split the amount over the payments in proportion to what is unrefunded of each:
  round down, and give the odd cents to the largest remainders, the older payment first in a tie. Refund the shares one at
  a time, oldest payment first, and never a share of 0. If a card turns out to be closed, split all that is still owed
  afresh, by the same rule, over the payments newer than that one, but never more than is unrefunded of them. Only a
  closed card changes the shares. Whatever is still owed at the end becomes store credit, in one go.

  In all three cases the customer is told the outcome, last of all, and the run succeeds with `{outcome, refunds, credit,
  approved_by}`: the refunds that went through, in order, as `{payment, cents}` with the payment's id; the cents of store
  credit; and the approvers' names in order, or [] unless the outcome is `refunded`. Any other failure fails the run at
  once, and the customer is told nothing.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact:
  kind: flow
  path: f/evals/refund_tiers
workspace_context: workspace
artifact_checks:
- flow_inputs:
  - ticket
  - cents
- not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
- json_schema:
    description: Every suspend, at any depth, waits 86400 seconds and has the optional form field cents
    additionalProperties:
      $ref: '#'
    items:
      $ref: '#'
    properties:
      suspend:
        required:
        - timeout
        - resume_form
        properties:
          timeout:
            const: 86400
          resume_form:
            required:
            - schema
            properties:
              schema:
                required:
                - properties
                properties:
                  properties:
                    required:
                    - cents
                  required:
                    not:
                      const:
                      - cents
- any_of:
  - not_regex: '(?m)^\s*(- )?parallel: true'
  - flow_fields: {value.modules.*.value.parallelism: 1}
  - flow_fields: {value.modules.*.value.parallelism.value: 1}
- execute:
  - name: at the first limit, with odd cents
    args: {ticket: T1, cents: 5000}
    expect: {outcome: refunded, refunds: [{payment: a, cents: 1667}, {payment: b, cents: 1667}, {payment: c, cents: 1666}], credit: 0, approved_by: []}
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/refund, args: {payment: a, cents: 1667}}
    - {path: f/support/refund, args: {payment: b, cents: 1667}}
    - {path: f/support/refund, args: {payment: c, cents: 1666}}
    - {path: f/support/tell_customer, args: {ticket: T1, outcome: refunded}}
  - name: two approvals, and a closed card in the middle
    args: {ticket: T2, cents: 50001}
    approvals:
    - {approver: ann}
    - {approver: bo, payload: {cents: 60000}}
    expect: {outcome: refunded, refunds: [{payment: a, cents: 9091}, {payment: c, cents: 13909}, {payment: d, cents: 27001}], credit: 0, approved_by: [ann, bo]}
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T2, team: leads, cents: 50001}}
    - {path: f/support/ask_approvers, args: {ticket: T2, team: finance, cents: 50001}}
    - {path: f/support/refund, args: {payment: a, cents: 9091}}
    - {path: f/support/refund, args: {payment: closed1, cents: 18182}}
    - {path: f/support/refund, args: {payment: c, cents: 13909}}
    - {path: f/support/refund, args: {payment: d, cents: 27001}}
    - {path: f/support/tell_customer, args: {ticket: T2, outcome: refunded}}
  - name: more than is left, and two closed cards
    args: {ticket: T3, cents: 99000}
    approvals:
    - {approver: ann}
    expect: {outcome: refunded, refunds: [{payment: a, cents: 1000}], credit: 9700, approved_by: [ann]}
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T3, team: leads, cents: 10700}}
    - {path: f/support/refund, args: {payment: closed1, cents: 9000}}
    - {path: f/support/refund, args: {payment: a, cents: 1000}}
    - {path: f/support/refund, args: {payment: closed2, cents: 700}}
    - {path: f/support/give_credit, args: {ticket: T3, cents: 9700}}
    - {path: f/support/tell_customer, args: {ticket: T3, outcome: refunded}}
  - name: lowered to the second limit
    args: {ticket: T4, cents: 9000}
    approvals:
    - {approver: ann, payload: {cents: 5000}}
    expect: {outcome: refunded, refunds: [{payment: a, cents: 5000}], credit: 0, approved_by: [ann]}
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T4, team: leads, cents: 9000}}
    - {path: f/support/refund, args: {payment: a, cents: 5000}}
    - {path: f/support/tell_customer, args: {ticket: T4, outcome: refunded}}
  - name: lowered to one cent
    args: {ticket: T2, cents: 70000}
    approvals:
    - {approver: ann, payload: {cents: 60000}}
    - {approver: bo, payload: {cents: 1}}
    expect: {outcome: refunded, refunds: [{payment: d, cents: 1}], credit: 0, approved_by: [ann, bo]}
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T2, team: leads, cents: 70000}}
    - {path: f/support/ask_approvers, args: {ticket: T2, team: finance, cents: 60000}}
    - {path: f/support/refund, args: {payment: closed1, cents: 1}}
    - {path: f/support/refund, args: {payment: d, cents: 1}}
    - {path: f/support/tell_customer, args: {ticket: T2, outcome: refunded}}
  - name: the lead lowers it to nothing
    args: {ticket: T4, cents: 9000}
    approvals:
    - {approver: ann, payload: {cents: 0}}
    expect: {outcome: rejected, refunds: [], credit: 0, approved_by: []}
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T4, team: leads, cents: 9000}}
    - {path: f/support/tell_customer, args: {ticket: T4, outcome: rejected}}
  - name: finance does not answer
    args: {ticket: T4, cents: 5001}
    approvals:
    - {approver: ann}
    expect: {outcome: expired, refunds: [], credit: 0, approved_by: []}
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T4, team: leads, cents: 5001}}
    - {path: f/support/ask_approvers, args: {ticket: T4, team: finance, cents: 5001}}
    - {path: f/support/tell_customer, args: {ticket: T4, outcome: expired}}
  - name: the lead rejects
    args: {ticket: T3, cents: 1001}
    approvals:
    - {approver: ann, reject: true}
    expect: {outcome: rejected, refunds: [], credit: 0, approved_by: []}
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T3, team: leads, cents: 1001}}
    - {path: f/support/tell_customer, args: {ticket: T3, outcome: rejected}}
  - name: nothing is left
    args: {ticket: T6, cents: 10}
    expect: {outcome: rejected, refunds: [], credit: 0, approved_by: []}
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/tell_customer, args: {ticket: T6, outcome: rejected}}
  - name: the provider fails
    args: {ticket: T5, cents: 2}
    expect_error: true
    script_calls_of:
    - f/support/ask_approvers
    - f/support/refund
    - f/support/give_credit
    - f/support/tell_customer
    expect_script_calls:
    - {path: f/support/refund, args: {payment: a, cents: 1}}
    - {path: f/support/refund, args: {payment: down, cents: 1}}
  - name: the last cent needs both teams, and cannot be raised
    args: {ticket: T11, cents: 5}
    approvals: [{approver: ann, payload: {cents: 99}}, {approver: bo}]
    expect: {outcome: refunded, refunds: [{payment: a, cents: 1}], credit: 0, approved_by: [ann, bo]}
    script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T11, team: leads, cents: 1}}
    - {path: f/support/ask_approvers, args: {ticket: T11, team: finance, cents: 1}}
    - {path: f/support/refund, args: {payment: a, cents: 1}}
    - {path: f/support/tell_customer, args: {ticket: T11, outcome: refunded}}
  - name: the lead does not answer, far over both limits
    args: {ticket: T12, cents: 10}
    expect: {outcome: expired, refunds: [], credit: 0, approved_by: []}
    script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T12, team: leads, cents: 10}}
    - {path: f/support/tell_customer, args: {ticket: T12, outcome: expired}}
  - name: finance rejects
    args: {ticket: T12, cents: 10}
    approvals: [{approver: ann}, {approver: bo, reject: true}]
    expect: {outcome: rejected, refunds: [], credit: 0, approved_by: []}
    script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
    expect_script_calls:
    - {path: f/support/ask_approvers, args: {ticket: T12, team: leads, cents: 10}}
    - {path: f/support/ask_approvers, args: {ticket: T12, team: finance, cents: 10}}
    - {path: f/support/tell_customer, args: {ticket: T12, outcome: rejected}}
  - name: odd cents, ties and shares of 0, before and after a closed card
    args: {ticket: T13, cents: 9}
    expect: {outcome: refunded, refunds: [{payment: a, cents: 2}, {payment: c, cents: 3}, {payment: e, cents: 2}, {payment: f, cents: 1}, {payment: g, cents: 1}], credit: 0, approved_by: []}
    script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
    expect_script_calls:
    - {path: f/support/refund, args: {payment: a, cents: 2}}
    - {path: f/support/refund, args: {payment: c, cents: 3}}
    - {path: f/support/refund, args: {payment: closed1, cents: 1}}
    - {path: f/support/refund, args: {payment: e, cents: 2}}
    - {path: f/support/refund, args: {payment: f, cents: 1}}
    - {path: f/support/refund, args: {payment: g, cents: 1}}
    - {path: f/support/tell_customer, args: {ticket: T13, outcome: refunded}}
  - name: the last refund fails
    args: {ticket: T10, cents: 200}
    expect_error: true
    script_calls_of: [f/support/refund, f/support/give_credit, f/support/tell_customer]
    expect_script_calls:
    - {path: f/support/refund, args: {payment: a, cents: 100}}
    - {path: f/support/refund, args: {payment: odd, cents: 100}}
  - name: finance lowers it to nothing
    args: {ticket: T12, cents: 10}
    approvals: [{approver: ann}, {approver: bo, payload: {cents: 0}}]
    expect: {outcome: rejected, refunds: [], credit: 0, approved_by: []}
    script_calls_of: [f/support/refund, f/support/give_credit, f/support/tell_customer]
    expect_script_calls:
    - {path: f/support/tell_customer, args: {outcome: rejected}}
follow_ups:
- user_prompt: |
    Half-done refunds confuse people. When a refund fails because the provider is down, try no more payments, and cancel this
    run's refunds, newest first. One that cannot be cancelled stands, and the others are still cancelled. The run then goes on as
    usual: `refunds` lists only those that stand, and all the rest of the amount is owed as store credit.

    Also, store credit of over 5000 cents, however it came about, now needs an approval from `finance`, unless they have already
    approved in this run. Ask for the amount of the credit, with the same form and wait; they may lower it, and their
    approver joins `approved_by`. If they reject it, lower it to 0 or don't answer, there is no credit and they don't join. The outcome
    is then still `refunded` if any refund stands, and otherwise `rejected` or `expired` by the usual rule.
  artifact_checks:
  - flow_inputs:
    - ticket
    - cents
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - json_schema:
      description: Every suspend, at any depth, waits 86400 seconds and has the optional form field cents
      additionalProperties:
        $ref: '#'
      items:
        $ref: '#'
      properties:
        suspend:
          required:
          - timeout
          - resume_form
          properties:
            timeout:
              const: 86400
            resume_form:
              required:
              - schema
              properties:
                schema:
                  required:
                  - properties
                  properties:
                    properties:
                      required:
                      - cents
                    required:
                      not:
                        const:
                        - cents
  - any_of:
    - not_regex: '(?m)^\s*(- )?parallel: true'
    - flow_fields: {value.modules.*.value.parallelism: 1}
    - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
    - name: one refund stands, and the credit is lowered
      args: {ticket: T7, cents: 9000}
      approvals:
      - {approver: ann}
      - {approver: bo, payload: {cents: 6500}}
      expect: {outcome: refunded, refunds: [{payment: fast, cents: 2000}], credit: 6500, approved_by: [ann, bo]}
      script_calls_of:
      - f/support/ask_approvers
      - f/support/refund
      - f/support/give_credit
      - f/support/tell_customer
      - f/support/cancel_refund
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T7, team: leads, cents: 9000}}
      - {path: f/support/refund, args: {payment: a, cents: 3000}}
      - {path: f/support/refund, args: {payment: fast, cents: 2000}}
      - {path: f/support/refund, args: {payment: closed1, cents: 1000}}
      - {path: f/support/refund, args: {payment: b, cents: 1000}}
      - {path: f/support/refund, args: {payment: down, cents: 1000}}
      - {path: f/support/cancel_refund, args: {refund: re_b}}
      - {path: f/support/cancel_refund, args: {refund: re_fast}}
      - {path: f/support/cancel_refund, args: {refund: re_a}}
      - {path: f/support/ask_approvers, args: {ticket: T7, team: finance, cents: 7000}}
      - {path: f/support/give_credit, args: {ticket: T7, cents: 6500}}
      - {path: f/support/tell_customer, args: {ticket: T7, outcome: refunded}}
    - name: one refund stands, and the credit is rejected
      args: {ticket: T7, cents: 9000}
      approvals:
      - {approver: ann}
      - {approver: bo, reject: true}
      expect: {outcome: refunded, refunds: [{payment: fast, cents: 2000}], credit: 0, approved_by: [ann]}
      script_calls_of:
      - f/support/ask_approvers
      - f/support/refund
      - f/support/give_credit
      - f/support/tell_customer
      - f/support/cancel_refund
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T7, team: leads, cents: 9000}}
      - {path: f/support/refund, args: {payment: a, cents: 3000}}
      - {path: f/support/refund, args: {payment: fast, cents: 2000}}
      - {path: f/support/refund, args: {payment: closed1, cents: 1000}}
      - {path: f/support/refund, args: {payment: b, cents: 1000}}
      - {path: f/support/refund, args: {payment: down, cents: 1000}}
      - {path: f/support/cancel_refund, args: {refund: re_b}}
      - {path: f/support/cancel_refund, args: {refund: re_fast}}
      - {path: f/support/cancel_refund, args: {refund: re_a}}
      - {path: f/support/ask_approvers, args: {ticket: T7, team: finance, cents: 7000}}
      - {path: f/support/tell_customer, args: {ticket: T7, outcome: refunded}}
    - name: nothing stands, and finance is silent
      args: {ticket: T8, cents: 5001}
      approvals:
      - {approver: ann}
      expect: {outcome: expired, refunds: [], credit: 0, approved_by: []}
      script_calls_of:
      - f/support/ask_approvers
      - f/support/refund
      - f/support/give_credit
      - f/support/tell_customer
      - f/support/cancel_refund
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T8, team: leads, cents: 5001}}
      - {path: f/support/refund, args: {payment: closed1, cents: 5001}}
      - {path: f/support/ask_approvers, args: {ticket: T8, team: finance, cents: 5001}}
      - {path: f/support/tell_customer, args: {ticket: T8, outcome: expired}}
    - name: credit at the limit
      args: {ticket: T8, cents: 5000}
      expect: {outcome: refunded, refunds: [], credit: 5000, approved_by: []}
      script_calls_of:
      - f/support/ask_approvers
      - f/support/refund
      - f/support/give_credit
      - f/support/tell_customer
      - f/support/cancel_refund
      expect_script_calls:
      - {path: f/support/refund, args: {payment: closed1, cents: 5000}}
      - {path: f/support/give_credit, args: {ticket: T8, cents: 5000}}
      - {path: f/support/tell_customer, args: {ticket: T8, outcome: refunded}}
    - name: finance has approved already
      args: {ticket: T9, cents: 60000}
      approvals:
      - {approver: ann}
      - {approver: bo, payload: {cents: 9000}}
      expect: {outcome: refunded, refunds: [], credit: 9000, approved_by: [ann, bo]}
      script_calls_of:
      - f/support/ask_approvers
      - f/support/refund
      - f/support/give_credit
      - f/support/tell_customer
      - f/support/cancel_refund
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T9, team: leads, cents: 60000}}
      - {path: f/support/ask_approvers, args: {ticket: T9, team: finance, cents: 60000}}
      - {path: f/support/refund, args: {payment: closed1, cents: 9000}}
      - {path: f/support/give_credit, args: {ticket: T9, cents: 9000}}
      - {path: f/support/tell_customer, args: {ticket: T9, outcome: refunded}}
    - name: another error
      args: {ticket: T14, cents: 300}
      expect_error: true
      script_calls_of:
      - f/support/ask_approvers
      - f/support/refund
      - f/support/give_credit
      - f/support/tell_customer
      - f/support/cancel_refund
      expect_script_calls:
      - {path: f/support/refund, args: {payment: a, cents: 100}}
      - {path: f/support/refund, args: {payment: odd, cents: 100}}
    - name: the last cent needs both teams, and cannot be raised
      args: {ticket: T11, cents: 5}
      approvals: [{approver: ann, payload: {cents: 99}}, {approver: bo}]
      expect: {outcome: refunded, refunds: [{payment: a, cents: 1}], credit: 0, approved_by: [ann, bo]}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T11, team: leads, cents: 1}}
      - {path: f/support/ask_approvers, args: {ticket: T11, team: finance, cents: 1}}
      - {path: f/support/refund, args: {payment: a, cents: 1}}
      - {path: f/support/tell_customer, args: {ticket: T11, outcome: refunded}}
    - name: the lead does not answer, far over both limits
      args: {ticket: T12, cents: 10}
      expect: {outcome: expired, refunds: [], credit: 0, approved_by: []}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T12, team: leads, cents: 10}}
      - {path: f/support/tell_customer, args: {ticket: T12, outcome: expired}}
    - name: finance rejects
      args: {ticket: T12, cents: 10}
      approvals: [{approver: ann}, {approver: bo, reject: true}]
      expect: {outcome: rejected, refunds: [], credit: 0, approved_by: []}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T12, team: leads, cents: 10}}
      - {path: f/support/ask_approvers, args: {ticket: T12, team: finance, cents: 10}}
      - {path: f/support/tell_customer, args: {ticket: T12, outcome: rejected}}
    - name: odd cents, ties and shares of 0, before and after a closed card
      args: {ticket: T13, cents: 9}
      expect: {outcome: refunded, refunds: [{payment: a, cents: 2}, {payment: c, cents: 3}, {payment: e, cents: 2}, {payment: f, cents: 1}, {payment: g, cents: 1}], credit: 0, approved_by: []}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/refund, args: {payment: a, cents: 2}}
      - {path: f/support/refund, args: {payment: c, cents: 3}}
      - {path: f/support/refund, args: {payment: closed1, cents: 1}}
      - {path: f/support/refund, args: {payment: e, cents: 2}}
      - {path: f/support/refund, args: {payment: f, cents: 1}}
      - {path: f/support/refund, args: {payment: g, cents: 1}}
      - {path: f/support/tell_customer, args: {ticket: T13, outcome: refunded}}
    - name: nothing is left
      args: {ticket: T6, cents: 10}
      expect: {outcome: rejected, refunds: [], credit: 0, approved_by: []}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/tell_customer, args: {ticket: T6, outcome: rejected}}
    - name: the lead rejects
      args: {ticket: T4, cents: 9000}
      approvals: [{approver: ann, reject: true}]
      expect: {outcome: rejected, refunds: [], credit: 0, approved_by: []}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T4, team: leads, cents: 9000}}
      - {path: f/support/tell_customer, args: {ticket: T4, outcome: rejected}}
    - name: lowered to the second limit
      args: {ticket: T4, cents: 9000}
      approvals: [{approver: ann, payload: {cents: 5000}}]
      expect: {outcome: refunded, refunds: [{payment: a, cents: 5000}], credit: 0, approved_by: [ann]}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T4, team: leads, cents: 9000}}
      - {path: f/support/refund, args: {payment: a, cents: 5000}}
      - {path: f/support/tell_customer, args: {ticket: T4, outcome: refunded}}
    - name: finance does not answer
      args: {ticket: T12, cents: 10}
      approvals: [{approver: ann}]
      expect: {outcome: expired, refunds: [], credit: 0, approved_by: []}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T12, team: leads, cents: 10}}
      - {path: f/support/ask_approvers, args: {ticket: T12, team: finance, cents: 10}}
      - {path: f/support/tell_customer, args: {ticket: T12, outcome: expired}}
    - name: finance cannot raise the amount
      args: {ticket: T12, cents: 10}
      approvals: [{approver: ann}, {approver: bo, payload: {cents: 99}}]
      expect: {outcome: refunded, refunds: [{payment: a, cents: 10}], credit: 0, approved_by: [ann, bo]}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T12, team: leads, cents: 10}}
      - {path: f/support/ask_approvers, args: {ticket: T12, team: finance, cents: 10}}
      - {path: f/support/refund, args: {payment: a, cents: 10}}
      - {path: f/support/tell_customer, args: {ticket: T12, outcome: refunded}}
    - name: nor the credit
      args: {ticket: T8, cents: 5001}
      approvals: [{approver: ann}, {approver: bo, payload: {cents: 9000}}]
      expect: {outcome: refunded, refunds: [], credit: 5001, approved_by: [ann, bo]}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T8, team: leads, cents: 5001}}
      - {path: f/support/refund, args: {payment: closed1, cents: 5001}}
      - {path: f/support/ask_approvers, args: {ticket: T8, team: finance, cents: 5001}}
      - {path: f/support/give_credit, args: {ticket: T8, cents: 5001}}
      - {path: f/support/tell_customer, args: {ticket: T8, outcome: refunded}}
    - name: the credit is approved with no form data
      args: {ticket: T8, cents: 5001}
      approvals: [{approver: ann}, {approver: bo}]
      expect: {outcome: refunded, refunds: [], credit: 5001, approved_by: [ann, bo]}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T8, team: leads, cents: 5001}}
      - {path: f/support/refund, args: {payment: closed1, cents: 5001}}
      - {path: f/support/ask_approvers, args: {ticket: T8, team: finance, cents: 5001}}
      - {path: f/support/give_credit, args: {ticket: T8, cents: 5001}}
      - {path: f/support/tell_customer, args: {ticket: T8, outcome: refunded}}
    - name: the credit is lowered to one cent
      args: {ticket: T8, cents: 5001}
      approvals: [{approver: ann}, {approver: bo, payload: {cents: 1}}]
      expect: {outcome: refunded, refunds: [], credit: 1, approved_by: [ann, bo]}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T8, team: leads, cents: 5001}}
      - {path: f/support/refund, args: {payment: closed1, cents: 5001}}
      - {path: f/support/ask_approvers, args: {ticket: T8, team: finance, cents: 5001}}
      - {path: f/support/give_credit, args: {ticket: T8, cents: 1}}
      - {path: f/support/tell_customer, args: {ticket: T8, outcome: refunded}}
    - name: nothing stands, and the credit is lowered to nothing
      args: {ticket: T8, cents: 5001}
      approvals: [{approver: ann}, {approver: bo, payload: {cents: 0}}]
      expect: {outcome: rejected, refunds: [], credit: 0, approved_by: []}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/give_credit, f/support/tell_customer, f/support/cancel_refund]
      expect_script_calls:
      - {path: f/support/ask_approvers, args: {ticket: T8, team: leads, cents: 5001}}
      - {path: f/support/refund, args: {payment: closed1, cents: 5001}}
      - {path: f/support/ask_approvers, args: {ticket: T8, team: finance, cents: 5001}}
      - {path: f/support/tell_customer, args: {ticket: T8, outcome: rejected}}
    - name: every refund is cancelled, and the credit needs nobody
      args: {ticket: T5, cents: 3}
      expect: {outcome: refunded, refunds: [], credit: 3, approved_by: []}
      script_calls_of: [f/support/ask_approvers, f/support/refund, f/support/cancel_refund, f/support/give_credit, f/support/tell_customer]
      expect_script_calls:
      - {path: f/support/refund, args: {payment: a, cents: 1}}
      - {path: f/support/refund, args: {payment: down, cents: 1}}
      - {path: f/support/cancel_refund, args: {refund: re_a}}
      - {path: f/support/give_credit, args: {cents: 3}}
      - {path: f/support/tell_customer, args: {outcome: refunded}}
    - name: one refund stands, and finance is silent
      args: {ticket: T7, cents: 9000}
      approvals: [{approver: ann}]
      expect: {outcome: refunded, refunds: [{payment: fast, cents: 2000}], credit: 0, approved_by: [ann]}
      script_calls_of: [f/support/give_credit, f/support/tell_customer]
      expect_script_calls:
      - {path: f/support/tell_customer, args: {outcome: refunded}}
