# What one iteration learns must reach all later ones. The flow relies on a skipped step handing on the result before
# it, and its error handler on the id of the step that failed.
id: advanced-expense-claims
surface: [oneshot, cli]  # The packaged chat cannot rewire an error handler.
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/expense_claims pays every claim unseen. From now on each employee gets at most 20000 euro cents paid unseen in
  a run. A claim that would take them over that needs a Windmill approval for its whole amount, and does not use up any of
  the 20000. Claims are still dealt with one at a time, in order, each paid and booked before the next is read.

  Ask the claim's manager, with the amount in euro cents, and wait for up to two hours. If no answer comes, ask the
  deputy in the same way. Whoever has let a request run out is away: don't ask them again in this run, as manager or as
  deputy. Nobody is asked about their own claim. In both cases go straight to the next person, and if nobody is left, the
  claim stays unpaid. A rejection is final. The approval form has an optional field `cents` that can lower the amount, never
  raise it, and 0 counts as a rejection. An approval may come with no form data at all.

  A claimant without an IBAN must no longer stop the batch. That claim stays unpaid, and so do their later ones, which are
  read and converted as today, but for which we neither ask anyone nor try to pay.

  None of this is a failure or pages anyone. Add `unpaid`, the ids of those claims in order, to the result. Settled claims
  are passed over as today, and are not listed.

  Any other failure of a script stays exactly as it is today: nothing further is paid, finance gets the one page that it
  would get now, and the run fails. If asking someone fails, it is the same, and the page's step is `ask`.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact:
  kind: flow
  path: f/evals/expense_claims
workspace_context: workspace
initial_state: initial
artifact_checks:
- flow_inputs:
  - claims
- not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
- json_schema:
    description: Every suspend, at any depth, waits 7200 seconds and has the optional form field cents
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
            const: 7200
          resume_form:
            required: [schema]
            properties:
              schema: {required: [properties], properties: {properties: {required: [cents]}, required: {not: {const: [cents]}}}}
- any_of:
  - not_regex: '(?m)^\s*(- )?parallel: true'
  - flow_fields: {value.modules.*.value.parallelism: 1}
  - flow_fields: {value.modules.*.value.parallelism.value: 1}
- execute:
  - name: allowances are used up
    args: {claims: [al-20001, al-25000-usd, cy-5-noiban, al-1, al-900-usd-settled, mia-30000, al-2, bo-19999, bo-1, bo-2]}
    approvals: [{approver: mia, payload: {cents: 500}}, {approver: mia, reject: true}, {approver: dan, payload: {cents: 40000}}, {approver: mia}]
    expect: {paid_cents: 70502, unpaid: [cy-5-noiban, al-1, bo-2]}
    expect_script_calls:
    - {path: f/finance/read_claim, args: {claim: al-20001}}
    - {path: f/finance/ask_approver, args: {claim: al-20001, approver: mia, cents: 20001}}
    - {path: f/finance/pay_claim, args: {claim: al-20001, cents: 500}}
    - {path: f/finance/book_transfer, args: {transfer: tr-al-20001, cents: 500}}
    - {path: f/finance/read_claim, args: {claim: al-25000-usd}}
    - {path: f/finance/to_euros, args: {cents: 25000, currency: USD}}
    - {path: f/finance/pay_claim, args: {claim: al-25000-usd, cents: 20000}}
    - {path: f/finance/book_transfer, args: {transfer: tr-al-25000-usd, cents: 20000}}
    - {path: f/finance/read_claim, args: {claim: cy-5-noiban}}
    - {path: f/finance/pay_claim, args: {claim: cy-5-noiban, cents: 5}}
    - {path: f/finance/read_claim, args: {claim: al-1}}
    - {path: f/finance/ask_approver, args: {claim: al-1, approver: mia, cents: 1}}
    - {path: f/finance/read_claim, args: {claim: al-900-usd-settled}}
    - {path: f/finance/read_claim, args: {claim: mia-30000}}
    - {path: f/finance/ask_approver, args: {claim: mia-30000, approver: dan, cents: 30000}}
    - {path: f/finance/pay_claim, args: {claim: mia-30000, cents: 30000}}
    - {path: f/finance/book_transfer, args: {transfer: tr-mia-30000, cents: 30000}}
    - {path: f/finance/read_claim, args: {claim: al-2}}
    - {path: f/finance/ask_approver, args: {claim: al-2, approver: mia, cents: 2}}
    - {path: f/finance/pay_claim, args: {claim: al-2, cents: 2}}
    - {path: f/finance/book_transfer, args: {transfer: tr-al-2, cents: 2}}
    - {path: f/finance/read_claim, args: {claim: bo-19999}}
    - {path: f/finance/pay_claim, args: {claim: bo-19999, cents: 19999}}
    - {path: f/finance/book_transfer, args: {transfer: tr-bo-19999, cents: 19999}}
    - {path: f/finance/read_claim, args: {claim: bo-1}}
    - {path: f/finance/pay_claim, args: {claim: bo-1, cents: 1}}
    - {path: f/finance/book_transfer, args: {transfer: tr-bo-1, cents: 1}}
    - {path: f/finance/read_claim, args: {claim: bo-2}}
    - {path: f/finance/ask_approver, args: {claim: bo-2, approver: mia, cents: 2}}
    - {path: f/finance/ask_approver, args: {claim: bo-2, approver: dan, cents: 2}}
  - name: approvers fall silent
    args: {claims: [di-21000, dan-21000, al-22000, cy-23000, cy-5]}
    expect: {paid_cents: 5, unpaid: [di-21000, dan-21000, al-22000, cy-23000]}
    expect_script_calls:
    - {path: f/finance/read_claim, args: {claim: di-21000}}
    - {path: f/finance/ask_approver, args: {claim: di-21000, approver: mia, cents: 21000}}
    - {path: f/finance/read_claim, args: {claim: dan-21000}}
    - {path: f/finance/read_claim, args: {claim: al-22000}}
    - {path: f/finance/ask_approver, args: {claim: al-22000, approver: dan, cents: 22000}}
    - {path: f/finance/read_claim, args: {claim: cy-23000}}
    - {path: f/finance/ask_approver, args: {claim: cy-23000, approver: eve, cents: 23000}}
    - {path: f/finance/read_claim, args: {claim: cy-5}}
    - {path: f/finance/pay_claim, args: {claim: cy-5, cents: 5}}
    - {path: f/finance/book_transfer, args: {transfer: tr-cy-5, cents: 5}}
  - name: no IBAN, then the bank fails
    args: {claims: [al-5-noiban, al-30000, bo-21000, bo-21000-offline, cy-5]}
    approvals:
    - {approver: mia, payload: {cents: 0}}
    - {approver: mia}
    expect_error: true
    expect_script_calls:
    - {path: f/finance/read_claim, args: {claim: al-5-noiban}}
    - {path: f/finance/pay_claim, args: {claim: al-5-noiban, cents: 5}}
    - {path: f/finance/read_claim, args: {claim: al-30000}}
    - {path: f/finance/read_claim, args: {claim: bo-21000}}
    - {path: f/finance/ask_approver, args: {claim: bo-21000, approver: mia, cents: 21000}}
    - {path: f/finance/read_claim, args: {claim: bo-21000-offline}}
    - {path: f/finance/ask_approver, args: {claim: bo-21000-offline, approver: mia, cents: 21000}}
    - {path: f/finance/pay_claim, args: {claim: bo-21000-offline, cents: 21000}}
    - {path: f/finance/page_finance, args: {step: pay, message: the bank is offline}}
  - name: no IBAN is no failure
    args: {claims: [al-1-noiban, al-7-settled, al-6, bo-8]}
    expect: {paid_cents: 8, unpaid: [al-1-noiban, al-6]}
    expect_script_calls:
    - {path: f/finance/read_claim, args: {claim: al-1-noiban}}
    - {path: f/finance/pay_claim, args: {claim: al-1-noiban, cents: 1}}
    - {path: f/finance/read_claim, args: {claim: al-7-settled}}
    - {path: f/finance/read_claim, args: {claim: al-6}}
    - {path: f/finance/read_claim, args: {claim: bo-8}}
    - {path: f/finance/pay_claim, args: {claim: bo-8, cents: 8}}
    - {path: f/finance/book_transfer, args: {transfer: tr-bo-8, cents: 8}}
  - name: booking fails
    args: {claims: [al-5-closed, bo-5]}
    expect_error: true
    expect_script_calls:
    - {path: f/finance/read_claim, args: {claim: al-5-closed}}
    - {path: f/finance/pay_claim, args: {claim: al-5-closed, cents: 5}}
    - {path: f/finance/book_transfer, args: {transfer: tr-al-5-closed, cents: 5}}
    - {path: f/finance/page_finance, args: {step: book, message: the period is closed}}
  - name: asking fails
    args: {claims: [lost-21000, bo-5]}
    expect_error: true
    expect_script_calls:
    - {path: f/finance/read_claim, args: {claim: lost-21000}}
    - {path: f/finance/ask_approver, args: {claim: lost-21000, approver: nobody, cents: 21000}}
    - {path: f/finance/page_finance, args: {step: ask, message: unknown approver}}
  - name: no claims
    args: {claims: []}
    expect: {paid_cents: 0, unpaid: []}
    expect_script_calls: []
  - name: dollars are approved in euros, and converted even without an IBAN
    args: {claims: [al-30000-usd, ali-5-noiban, al-20000, ali-10-usd]}
    approvals: [{approver: mia, payload: {}}]
    expect: {paid_cents: 44000, unpaid: [ali-5-noiban, ali-10-usd]}
    script_calls_of: [f/finance/to_euros, f/finance/ask_approver, f/finance/pay_claim, f/finance/recall_transfer, f/finance/page_finance]
    expect_script_calls:
    - {path: f/finance/to_euros, args: {cents: 30000}}
    - {path: f/finance/ask_approver, args: {approver: mia, cents: 24000}}
    - {path: f/finance/pay_claim, args: {claim: al-30000-usd, cents: 24000}}
    - {path: f/finance/pay_claim, args: {claim: ali-5-noiban}}
    - {path: f/finance/pay_claim, args: {claim: al-20000, cents: 20000}}
    - {path: f/finance/to_euros, args: {cents: 10}}
follow_ups:
- user_prompt: |
    Two more things. When the bank is offline, try that payment up to twice more before it counts as a failure. No other
    error is tried again.

    And money must never stay out without being booked. Whenever booking fails, recall the transfer. If it failed because the
    period is closed, the claim is simply unpaid: it uses up none of the employee's 20000, their later claims are dealt with
    as usual, and nobody is paged. After any other booking error the run then fails, with the page that it gets today. If
    the recall itself fails, so does the run, and the one page has the step `recall` and the recall's message.
  artifact_checks:
  - flow_inputs:
    - claims
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - json_schema:
      description: Every suspend, at any depth, waits 7200 seconds and has the optional form field cents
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
              const: 7200
            resume_form:
              required: [schema]
              properties:
                schema: {required: [properties], properties: {properties: {required: [cents]}, required: {not: {const: [cents]}}}}
  - any_of:
    - not_regex: '(?m)^\s*(- )?parallel: true'
    - flow_fields: {value.modules.*.value.parallelism: 1}
    - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
    - name: a closed period frees the allowance
      args: {claims: [al-15000-closed, bo-5-noiban, al-25000-usd, bo-6, al-1]}
      expect: {paid_cents: 20000, unpaid: [al-15000-closed, bo-5-noiban, bo-6, al-1]}
      expect_script_calls:
      - {path: f/finance/read_claim, args: {claim: al-15000-closed}}
      - {path: f/finance/pay_claim, args: {claim: al-15000-closed, cents: 15000}}
      - {path: f/finance/book_transfer, args: {transfer: tr-al-15000-closed, cents: 15000}}
      - {path: f/finance/recall_transfer, args: {transfer: tr-al-15000-closed}}
      - {path: f/finance/read_claim, args: {claim: bo-5-noiban}}
      - {path: f/finance/pay_claim, args: {claim: bo-5-noiban, cents: 5}}
      - {path: f/finance/read_claim, args: {claim: al-25000-usd}}
      - {path: f/finance/to_euros, args: {cents: 25000, currency: USD}}
      - {path: f/finance/pay_claim, args: {claim: al-25000-usd, cents: 20000}}
      - {path: f/finance/book_transfer, args: {transfer: tr-al-25000-usd, cents: 20000}}
      - {path: f/finance/read_claim, args: {claim: bo-6}}
      - {path: f/finance/read_claim, args: {claim: al-1}}
      - {path: f/finance/ask_approver, args: {claim: al-1, approver: mia, cents: 1}}
      - {path: f/finance/ask_approver, args: {claim: al-1, approver: dan, cents: 1}}
    - name: the bank stays offline
      args: {claims: [al-21000-offline, bo-5]}
      approvals:
      - {approver: mia, payload: {cents: 700}}
      expect_error: true
      expect_script_calls:
      - {path: f/finance/read_claim, args: {claim: al-21000-offline}}
      - {path: f/finance/ask_approver, args: {claim: al-21000-offline, approver: mia, cents: 21000}}
      - {path: f/finance/pay_claim, args: {claim: al-21000-offline, cents: 700}}
      - {path: f/finance/pay_claim, args: {claim: al-21000-offline, cents: 700}}
      - {path: f/finance/pay_claim, args: {claim: al-21000-offline, cents: 700}}
      - {path: f/finance/page_finance, args: {step: pay, message: the bank is offline}}
    - name: the bank refuses
      args: {claims: [al-5-refused, bo-5]}
      expect_error: true
      expect_script_calls:
      - {path: f/finance/read_claim, args: {claim: al-5-refused}}
      - {path: f/finance/pay_claim, args: {claim: al-5-refused, cents: 5}}
      - {path: f/finance/page_finance, args: {step: pay, message: the bank refused}}
    - name: the ledger is down
      args: {claims: [al-5-broken, bo-5]}
      expect_error: true
      expect_script_calls:
      - {path: f/finance/read_claim, args: {claim: al-5-broken}}
      - {path: f/finance/pay_claim, args: {claim: al-5-broken, cents: 5}}
      - {path: f/finance/book_transfer, args: {transfer: tr-al-5-broken, cents: 5}}
      - {path: f/finance/recall_transfer, args: {transfer: tr-al-5-broken}}
      - {path: f/finance/page_finance, args: {step: book, message: the ledger is down}}
    - name: the recall fails
      args: {claims: [al-5-gone-closed, bo-5]}
      expect_error: true
      expect_script_calls:
      - {path: f/finance/read_claim, args: {claim: al-5-gone-closed}}
      - {path: f/finance/pay_claim, args: {claim: al-5-gone-closed, cents: 5}}
      - {path: f/finance/book_transfer, args: {transfer: tr-al-5-gone-closed, cents: 5}}
      - {path: f/finance/recall_transfer, args: {transfer: tr-al-5-gone-closed}}
      - {path: f/finance/page_finance, args: {step: recall, message: the money has left}}
    - name: allowances and approvals work as before
      args: {claims: [al-20001, al-25000-usd, cy-5-noiban, al-1, al-900-usd-settled, mia-30000, al-2, bo-19999, bo-1, bo-2, di-21000]}
      approvals: [{approver: mia, payload: {cents: 500}}, {approver: mia, reject: true}, {approver: dan, payload: {cents: 40000}}, {approver: mia}]
      expect: {paid_cents: 70502, unpaid: [cy-5-noiban, al-1, bo-2, di-21000]}
      expect_script_calls:
      - {path: f/finance/read_claim, args: {claim: al-20001}}
      - {path: f/finance/ask_approver, args: {claim: al-20001, approver: mia, cents: 20001}}
      - {path: f/finance/pay_claim, args: {claim: al-20001, cents: 500}}
      - {path: f/finance/book_transfer, args: {transfer: tr-al-20001, cents: 500}}
      - {path: f/finance/read_claim, args: {claim: al-25000-usd}}
      - {path: f/finance/to_euros, args: {cents: 25000, currency: USD}}
      - {path: f/finance/pay_claim, args: {claim: al-25000-usd, cents: 20000}}
      - {path: f/finance/book_transfer, args: {transfer: tr-al-25000-usd, cents: 20000}}
      - {path: f/finance/read_claim, args: {claim: cy-5-noiban}}
      - {path: f/finance/pay_claim, args: {claim: cy-5-noiban, cents: 5}}
      - {path: f/finance/read_claim, args: {claim: al-1}}
      - {path: f/finance/ask_approver, args: {claim: al-1, approver: mia, cents: 1}}
      - {path: f/finance/read_claim, args: {claim: al-900-usd-settled}}
      - {path: f/finance/read_claim, args: {claim: mia-30000}}
      - {path: f/finance/ask_approver, args: {claim: mia-30000, approver: dan, cents: 30000}}
      - {path: f/finance/pay_claim, args: {claim: mia-30000, cents: 30000}}
      - {path: f/finance/book_transfer, args: {transfer: tr-mia-30000, cents: 30000}}
      - {path: f/finance/read_claim, args: {claim: al-2}}
      - {path: f/finance/ask_approver, args: {claim: al-2, approver: mia, cents: 2}}
      - {path: f/finance/pay_claim, args: {claim: al-2, cents: 2}}
      - {path: f/finance/book_transfer, args: {transfer: tr-al-2, cents: 2}}
      - {path: f/finance/read_claim, args: {claim: bo-19999}}
      - {path: f/finance/pay_claim, args: {claim: bo-19999, cents: 19999}}
      - {path: f/finance/book_transfer, args: {transfer: tr-bo-19999, cents: 19999}}
      - {path: f/finance/read_claim, args: {claim: bo-1}}
      - {path: f/finance/pay_claim, args: {claim: bo-1, cents: 1}}
      - {path: f/finance/book_transfer, args: {transfer: tr-bo-1, cents: 1}}
      - {path: f/finance/read_claim, args: {claim: bo-2}}
      - {path: f/finance/ask_approver, args: {claim: bo-2, approver: mia, cents: 2}}
      - {path: f/finance/ask_approver, args: {claim: bo-2, approver: dan, cents: 2}}
      - {path: f/finance/read_claim, args: {claim: di-21000}}
    - name: asking still fails the run
      args: {claims: [lost-21000, bo-5]}
      expect_error: true
      expect_script_calls:
      - {path: f/finance/read_claim, args: {claim: lost-21000}}
      - {path: f/finance/ask_approver, args: {claim: lost-21000, approver: nobody, cents: 21000}}
      - {path: f/finance/page_finance, args: {step: ask, message: unknown approver}}
    - name: no claims
      args: {claims: []}
      expect: {paid_cents: 0, unpaid: []}
      expect_script_calls: []
    - name: an approved claim in a closed period frees nothing, and 0 still rejects
      args: {claims: [al-20000, al-900-closed, al-5-usd]}
      approvals: [{approver: mia}, {approver: mia, payload: {cents: 0}}]
      expect: {paid_cents: 20000, unpaid: [al-900-closed, al-5-usd]}
      script_calls_of: [f/finance/to_euros, f/finance/ask_approver, f/finance/pay_claim, f/finance/recall_transfer, f/finance/page_finance]
      expect_script_calls:
      - {path: f/finance/pay_claim, args: {claim: al-20000, cents: 20000}}
      - {path: f/finance/ask_approver, args: {approver: mia, cents: 900}}
      - {path: f/finance/pay_claim, args: {claim: al-900-closed, cents: 900}}
      - {path: f/finance/recall_transfer, args: {transfer: tr-al-900-closed}}
      - {path: f/finance/to_euros, args: {cents: 5}}
      - {path: f/finance/ask_approver, args: {approver: mia, cents: 4}}
    - name: the ledger is down, and the recall fails too
      args: {claims: [al-5-gone-broken]}
      expect_error: true
      script_calls_of: [f/finance/to_euros, f/finance/ask_approver, f/finance/pay_claim, f/finance/recall_transfer, f/finance/page_finance]
      expect_script_calls:
      - {path: f/finance/pay_claim}
      - {path: f/finance/recall_transfer}
      - {path: f/finance/page_finance, args: {step: recall, message: the money has left}}
