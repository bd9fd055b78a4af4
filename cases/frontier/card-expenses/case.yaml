# The flow is the specification. continue_on_error holds on an iteration's last step too, a skipped step does not stop the flow, an empty
# error_message still fails it, and a missing `top` takes the step's default and not the form's.
id: frontier-card-expenses
surface: [oneshot, cli]
category: script-create
difficulty: hard
tags: [frontier]
user_prompt: |
  f/finance/card_report starts three or four jobs for every row, and a long statement takes minutes. Replace it with one TypeScript (bun) script,
  f/evals/card_report, that has the same inputs and starts no jobs.

  The two will run side by side on Windmill for a month, and any difference in their results blocks the switch, so match what the deployed flow
  returns today. Callers use the API: they always send `rows`, as the bank gives them, and may leave out the other inputs or send null.
artifact: {kind: script, path: f/evals/card_report, language: bun}
initial_state: initial
artifact_checks:
  - not_regex: (?i)\brun_?(script|flow)\w*\(|jobs/run
  - execute:
      - name: no budget
        args: {rows: [{merchant: ' Rail ', cents: 5000, category: travel}, {merchant: Cafe, cents: 4999, category: meals}, {merchant: Air, cents: -1,
                category: travel}, {merchant: Hotel, cents: 9000, category: travel, receipt: true}, {merchant: Card check, cents: 0, category: travel},
              {merchant: Cloud, cents: 5000, category: software, receipt: false}, {merchant: Infinity Cabs, cents: 1, category: travel}]}
        expect: {heading: '5 charges, 1 refunds', unbooked: 0, largest: [{cents: 9000, account: 6600, receipt: ok, merchant: Hotel}, {cents: 5000,
                account: 6600, receipt: missing, merchant: Rail}, {cents: 5000, account: 6495, receipt: missing, merchant: Cloud}], chase: [
              Rail, Cloud]}
      - name: exactly on budget
        args: {rows: [{merchant: ' Rail ', cents: 5000, category: travel}, {merchant: Cafe, cents: 4999, category: meals}, {merchant: Air, cents: -1,
                category: travel}, {merchant: Hotel, cents: 9000, category: travel, receipt: true}, {merchant: Card check, cents: 0, category: travel},
              {merchant: Cloud, cents: 5000, category: software, receipt: false}, {merchant: Infinity Cabs, cents: 1, category: travel}], budget: 24000,
            top: 9}
        expect: {heading: '5 charges, 1 refunds', unbooked: 0, largest: [{cents: 9000, account: 6600, receipt: ok, merchant: Hotel}, {cents: 5000,
                account: 6600, receipt: missing, merchant: Rail}, {cents: 5000, account: 6495, receipt: missing, merchant: Cloud}, {cents: 4999,
                account: 6640, receipt: not needed, merchant: Cafe}, {cents: 1, account: 6600, receipt: not needed, merchant: Infinity Cabs}],
            chase: [Rail, Cloud]}
      - name: a cent over budget
        args: {rows: [{merchant: ' Rail ', cents: 5000, category: travel}, {merchant: Cafe, cents: 4999, category: meals}, {merchant: Air, cents: -1,
                category: travel}], budget: 9998}
        expect_error: true
      - name: charges that cannot be booked
        args: {rows: [{merchant: Florist, cents: 6000, category: gifts}, {merchant: Bus, cents: 100, category: travel}, {merchant: null, cents: 700,
                category: travel}, {merchant: Ferry, cents: 7000, category: travel, receipt: null}, {merchant: Kiosk, cents: 200}], budget: null,
            top: null}
        expect: {heading: '5 charges, 0 refunds', unbooked: 3, largest: [{cents: 7000, account: 6600, receipt: missing, merchant: Ferry}, {cents: 100,
                account: 6600, receipt: not needed, merchant: Bus}], chase: [Ferry]}
      - name: they count against the budget
        args: {rows: [{merchant: Florist, cents: 6000, category: gifts}, {merchant: Bus, cents: 100, category: travel}], budget: 6099}
        expect_error: true
      - name: a budget and a top of 0
        args: {rows: [{merchant: ' Rail ', cents: 5000, category: travel}], budget: 0, top: 0}
        expect: {heading: '1 charges, 0 refunds', unbooked: 0, largest: [], chase: [Rail]}
      - name: only refunds
        args: {rows: [{merchant: Air, cents: -300, category: travel}, {merchant: Air, cents: -20, category: travel}], budget: 1}
        expect: {heading: '0 charges, 2 refunds', unbooked: 0, largest: [], chase: []}
      - name: amounts of different lengths, a tie and a merchant twice
        args: {rows: [{merchant: Taxi, cents: 900, category: travel, receipt: true}, {merchant: Zoo, cents: 5001, category: meals}, {merchant: Air, cents: -50, category: gifts},
            {merchant: Inn, cents: 10000, category: travel}, {merchant: Bar, cents: 6000, category: Meals}, {merchant: '', cents: 5001, category: meals, receipt: true},
            {merchant: Inn, cents: 7000, category: travel}], top: 5}
        expect: {heading: '6 charges, 1 refunds', unbooked: 1, chase: [Zoo, Inn, Inn], largest: [{cents: 10000, account: 6600, receipt: missing, merchant: Inn},
            {cents: 7000, account: 6600, receipt: missing, merchant: Inn}, {cents: 5001, account: 6640, receipt: missing, merchant: Zoo},
            {cents: 5001, account: 6640, receipt: ok, merchant: ''}, {cents: 900, account: 6600, receipt: not needed, merchant: Taxi}]}
      - name: a top of null, with four charges
        args: {rows: [{merchant: A, cents: 1, category: meals}, {merchant: B, cents: 2, category: meals}, {merchant: C, cents: 3, category: meals},
            {merchant: D, cents: 4, category: meals}], top: null}
        expect: {heading: '4 charges, 0 refunds', largest: [{merchant: D}, {merchant: C}, {merchant: B}]}
        subset: true
