# Left open: how rows without an amount are reported. The log and a new key of any name will both do.
id: messy-expenses
surface: [oneshot, frontend-script, cli]
category: script-modify
difficulty: medium
tags: [core, ambiguous]
user_prompt: |
  f/evals/sum_expenses crashes on the new bank export. Amounts there look like "$1,200.50", or "-$20.00" for a refund,
  and in some rows the amount is blank or the key is missing. Make it cope, with the old plain numbers too. Other
  scripts read `total`, so keep that. I would also like some way to notice that rows had no amount.
artifact: {kind: script, path: f/evals/sum_expenses, language: python3}
initial_state: initial
artifact_checks:
  - execute:
      - {args: {rows: [{amount: 12.5}, {amount: '7.25'}]}, expect: {total: 19.75}, subset: true}
      - {args: {rows: [{amount: '$1,200.50'}, {amount: '-$20.00'}]}, expect: {total: 1180.5}, subset: true}
      - {args: {rows: [{amount: ''}, {amount: '$3.00'}, {payee: Cafe}, {amount: '$4.50'}]}, expect: {total: 7.5}, subset: true}
judge_rubric:
  - Someone who runs the script can tell, from its result or its log, that rows had no amount.
