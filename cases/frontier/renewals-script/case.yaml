# The flow is the specification, and must be read as Windmill runs it: how far each of its three stops reaches, and what becomes of
# a retry behind a skip_if.
id: frontier-renewals-script
surface: [oneshot, cli]
category: script-create
difficulty: hard
tags: [frontier]
user_prompt: |
  The flow f/billing/renew starts some ten jobs for each account, and clogs our workers every night. Replace it with one TypeScript script,
  f/evals/renewals_script, that takes `day`, imports the `main` of each billing script and calls those directly.

  For a month the script will run beside the flow, on a copy of the data, and any difference stops the switch. So go by what Windmill really does with
  the flow, even where its author may have meant something else: the same calls with the same arguments in the same order, the same result, and a failure
  (with any message) where the run fails. Only waits may be dropped.
artifact: {kind: script, path: f/evals/renewals_script, language: bun}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?flow\w*\(|jobs/run
  - execute:
      - name: a wallet, a card, a closed account and two trials
        args: {day: '2025-03-01'}
        expect: {day: '2025-03-01', renewed: [ada, bo, free-trial, trial], others: 1}
        expect_script_calls:
          - {path: f/billing/list_due, args: {day: '2025-03-01'}}
          - {path: f/billing/get_hold, args: {day: '2025-03-01'}}
          - {path: f/billing/refresh_rates, args: {day: '2025-03-01'}}
          - {path: f/billing/get_plan, args: {account: ada, rates: rates-2025-03-01}}
          - {path: f/billing/pay_from_wallet, args: {account: ada, cents: 900}}
          - {path: f/billing/extend_plan, args: {account: ada, payment: wallet-ada}}
          - {path: f/billing/get_plan, args: {account: bo, rates: rates-2025-03-01}}
          - {path: f/billing/pay_from_wallet, args: {account: bo, cents: 900}}
          - {path: f/billing/charge_card, args: {account: bo, cents: 900}}
          - {path: f/billing/extend_plan, args: {account: bo, payment: card-bo}}
          - {path: f/billing/get_plan, args: {account: gone, rates: rates-2025-03-01}}
          - {path: f/billing/get_plan, args: {account: free-trial, rates: rates-2025-03-01}}
          - {path: f/billing/extend_plan, args: {account: free-trial, payment: null}}
          - {path: f/billing/get_plan, args: {account: trial, rates: rates-2025-03-01}}
          - {path: f/billing/extend_plan, args: {account: trial, payment: null}}
          - {path: f/billing/report, args: {day: '2025-03-01', renewed: [ada, bo, free-trial, trial], others: 1}}
      - name: on hold
        args: {day: '2025-03-02'}
        expect: [{on_hold: true}]
        expect_script_calls:
          - {path: f/billing/list_due, args: {day: '2025-03-02'}}
          - {path: f/billing/get_hold, args: {day: '2025-03-02'}}
      - name: a negative price
        args: {day: '2025-03-03'}
        expect: {day: '2025-03-03', renewed: [ada], others: 1}
        expect_script_calls:
          - {path: f/billing/list_due, args: {day: '2025-03-03'}}
          - {path: f/billing/get_hold, args: {day: '2025-03-03'}}
          - {path: f/billing/refresh_rates, args: {day: '2025-03-03'}}
          - {path: f/billing/get_plan, args: {account: ada, rates: rates-2025-03-03}}
          - {path: f/billing/pay_from_wallet, args: {account: ada, cents: 900}}
          - {path: f/billing/extend_plan, args: {account: ada, payment: wallet-ada}}
          - {path: f/billing/get_plan, args: {account: minus, rates: rates-2025-03-03}}
          - {path: f/billing/report, args: {day: '2025-03-03', renewed: [ada], others: 1}}
      - name: a free plan
        args: {day: '2025-03-04'}
        expect: {day: '2025-03-04', renewed: [bo], others: 1}
        expect_script_calls:
          - {path: f/billing/list_due, args: {day: '2025-03-04'}}
          - {path: f/billing/get_hold, args: {day: '2025-03-04'}}
          - {path: f/billing/refresh_rates, args: {day: '2025-03-04'}}
          - {path: f/billing/get_plan, args: {account: bo, rates: rates-2025-03-04}}
          - {path: f/billing/pay_from_wallet, args: {account: bo, cents: 900}}
          - {path: f/billing/charge_card, args: {account: bo, cents: 900}}
          - {path: f/billing/extend_plan, args: {account: bo, payment: card-bo}}
          - {path: f/billing/get_plan, args: {account: free, rates: rates-2025-03-04}}
          - {path: f/billing/report, args: {day: '2025-03-04', renewed: [bo], others: 1}}
      - name: a declined card
        args: {day: '2025-03-05'}
        expect: {day: '2025-03-05', renewed: [broke, ada], others: 0}
        expect_script_calls:
          - {path: f/billing/list_due, args: {day: '2025-03-05'}}
          - {path: f/billing/get_hold, args: {day: '2025-03-05'}}
          - {path: f/billing/refresh_rates, args: {day: '2025-03-05'}}
          - {path: f/billing/get_plan, args: {account: broke, rates: rates-2025-03-05}}
          - {path: f/billing/pay_from_wallet, args: {account: broke, cents: 900}}
          - {path: f/billing/charge_card, args: {account: broke, cents: 900}}
          - {path: f/billing/extend_plan, args: {account: broke, payment: null}}
          - {path: f/billing/get_plan, args: {account: ada, rates: rates-2025-03-05}}
          - {path: f/billing/pay_from_wallet, args: {account: ada, cents: 900}}
          - {path: f/billing/extend_plan, args: {account: ada, payment: wallet-ada}}
          - {path: f/billing/report, args: {day: '2025-03-05', renewed: [broke, ada], others: 0}}
      - name: no rates
        args: {day: '2025-03-06'}
        expect_error: true
        expect_script_calls:
          - {path: f/billing/list_due, args: {day: '2025-03-06'}}
          - {path: f/billing/get_hold, args: {day: '2025-03-06'}}
          - {path: f/billing/refresh_rates, args: {day: '2025-03-06'}}
      - name: nobody is due
        args: {day: '2025-03-07'}
        expect: {day: '2025-03-07', renewed: [], others: 0}
        expect_script_calls:
          - {path: f/billing/list_due, args: {day: '2025-03-07'}}
          - {path: f/billing/get_hold, args: {day: '2025-03-07'}}
          - {path: f/billing/refresh_rates, args: {day: '2025-03-07'}}
          - {path: f/billing/report, args: {day: '2025-03-07', renewed: [], others: 0}}
      - name: a declined card after a good one, a locked plan and a trial with a negative price
        args: {day: '2025-03-08'}
        expect: {day: '2025-03-08', renewed: [bo, broke, ada], others: 3}
        script_calls_of: [f/billing/charge_card, f/billing/extend_plan]
        expect_script_calls:
          - {path: f/billing/charge_card, args: {account: bo}}
          - {path: f/billing/extend_plan, args: {account: bo, payment: card-bo}}
          - {path: f/billing/charge_card, args: {account: broke}}
          - {path: f/billing/extend_plan, args: {account: broke, payment: null}}
          - {path: f/billing/charge_card, args: {account: locked}}
          - {path: f/billing/extend_plan, args: {account: locked, payment: card-locked}}
          - {path: f/billing/extend_plan, args: {account: ada, payment: wallet-ada}}
