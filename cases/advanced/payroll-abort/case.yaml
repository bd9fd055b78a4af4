# A failure module runs in each iteration that fails, even a skipped or a parallel one. It also gives a loop of one plain step its
# child flows, where previous_result is no longer the iteration before.
id: advanced-payroll-abort
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  When f/evals/payroll_abort fails, the period stays locked until somebody notices. From now on, whichever step makes a run fail, call
  abort_period, exactly once, with the month and the message of the error; the run must still fail. If several accounts cannot be verified,
  the message is that of the first such employee in the staff list.

  A run that succeeds today must not abort anything, and must make the same calls and give the same result as today.
artifact: {kind: flow, path: f/evals/payroll_abort}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - execute:
      - name: six pages of seven, and a slip that is missing
        args: {month: jan}
        expect: {slips: [slip-ada, slip-bo], missing: 1}
        script_calls_any_order: true
        expect_script_calls:
          - {path: f/payroll/open_period, args: {month: jan}}
          - {path: f/payroll/list_staff, args: {cursor: 'jan:0'}}
          - {path: f/payroll/list_staff, args: {cursor: 'jan:1'}}
          - {path: f/payroll/list_staff, args: {cursor: 'jan:2'}}
          - {path: f/payroll/list_staff, args: {cursor: 'jan:3'}}
          - {path: f/payroll/list_staff, args: {cursor: 'jan:4'}}
          - {path: f/payroll/list_staff, args: {cursor: 'jan:5'}}
          - {path: f/payroll/verify_account, args: {employee: ada}}
          - {path: f/payroll/verify_account, args: {employee: new}}
          - {path: f/payroll/verify_account, args: {employee: bo}}
          - {path: f/payroll/make_slip, args: {month: jan, employee: ada}}
          - {path: f/payroll/make_slip, args: {month: jan, employee: new}}
          - {path: f/payroll/make_slip, args: {month: jan, employee: bo}}
          - {path: f/payroll/submit_payroll, args: {month: jan}}
      - name: two accounts are shut
        args: {month: feb}
        expect_error: true
        script_calls_of: [f/payroll/list_staff, f/payroll/submit_payroll, f/payroll/abort_period, f/payroll/make_slip]
        expect_script_calls:
          - {path: f/payroll/list_staff, args: {cursor: 'feb:0'}}
          - {path: f/payroll/abort_period, args: {month: feb, reason: shut-1 has no account}}
      - name: the second page fails
        args: {month: mar}
        expect_error: true
        script_calls_of: [f/payroll/list_staff, f/payroll/submit_payroll, f/payroll/abort_period]
        expect_script_calls:
          - {path: f/payroll/list_staff, args: {cursor: 'mar:0'}}
          - {path: f/payroll/list_staff, args: {cursor: 'mar:1'}}
          - {path: f/payroll/abort_period, args: {month: mar, reason: the directory is down}}
      - name: submitting fails
        args: {month: apr}
        expect_error: true
        script_calls_of: [f/payroll/list_staff, f/payroll/submit_payroll, f/payroll/abort_period]
        expect_script_calls:
          - {path: f/payroll/list_staff, args: {cursor: 'apr:0'}}
          - {path: f/payroll/submit_payroll, args: {slips: [], missing: 1}}
          - {path: f/payroll/abort_period, args: {month: apr, reason: nothing to submit}}
      - name: the period cannot be opened
        args: {month: dec}
        expect_error: true
        script_calls_of: [f/payroll/list_staff, f/payroll/submit_payroll, f/payroll/abort_period]
        expect_script_calls:
          - {path: f/payroll/abort_period, args: {month: dec, reason: the year is closed}}
      - name: the first and last accounts are shut
        args: {month: may}
        expect_error: true
        script_calls_of: [f/payroll/make_slip, f/payroll/submit_payroll, f/payroll/abort_period]
        expect_script_calls:
          - {path: f/payroll/abort_period, args: {month: may, reason: shut-9 has no account}}
      - name: just one account is shut, on the second page
        args: {month: jun}
        expect_error: true
        script_calls_of: [f/payroll/make_slip, f/payroll/submit_payroll, f/payroll/abort_period]
        expect_script_calls:
          - {path: f/payroll/abort_period, args: {month: jun, reason: shut-3 has no account}}
      - name: nothing goes wrong
        args: {month: jul}
        expect: {slips: [slip-bo, slip-ada], missing: 0}
        script_calls_of: [f/payroll/abort_period]
        expect_script_calls: []
