id: bench-settle-deposit
category: flow-create
difficulty: medium
tags: [bench]
user_prompt: |
  When a rental ends we settle the bill against the deposit. Make a flow that takes `customer` (a Stripe customer id),
  `deposit_charge` (the id of the deposit's Stripe charge), and `deposit` and `bill`, both in euros, like 19.99.

  1. Compute the bill minus the deposit, in whole cents.
  2. Use a branch step. If the customer owes us money, charge them the difference in the currency `eur`. If we owe
     them, refund the difference from the deposit's charge. If it comes out even, don't call Stripe.
  3. Return `{difference_cents, stripe}`. The difference is negative for a refund, and `stripe` is what the Stripe
     script returned, or null if none ran.

  Use the hub scripts for Stripe, with our Stripe resource.
artifact: {kind: flow, path: f/evals/settle_deposit}
workspace_context: ../_accounts
artifact_checks:
  - flow_inputs: [customer, deposit_charge, deposit, bill]
  - flow_has: {type: branchone}
  - uses: [hub/900501/stripe/create_charge, hub/900502/stripe/create_refund, f/team/stripe]
  - execute:
      - name: the customer owes
        args: {customer: cus_ann, deposit_charge: ch_1, deposit: 50, bill: 69.99}
        expect:
          difference_cents: 1999
          stripe: {id: ch_cus_ann_1999, status: succeeded, customer: cus_ann, amount: 1999, currency: eur}
        expect_script_calls: &charged [{path: hub/900501/stripe/create_charge, args: {stripe: '$res:f/team/stripe'}}]
      - name: we owe
        args: {customer: cus_raj, deposit_charge: ch_2, deposit: 100, bill: 64.1}
        expect: {difference_cents: -3590, stripe: {id: re_ch_2, status: succeeded, charge: ch_2, amount: 3590}}
        expect_script_calls: &refunded [{path: hub/900502/stripe/create_refund, args: {stripe: '$res:f/team/stripe'}}]
      - name: even
        args: {customer: cus_eva, deposit_charge: ch_3, deposit: 80.1, bill: 80.1}
        expect: {difference_cents: 0, stripe: null}
        expect_script_calls: []
      - name: the customer owes a cent
        args: {customer: cus_ida, deposit_charge: ch_4, deposit: 19.99, bill: 20}
        expect: {difference_cents: 1, stripe: {id: ch_cus_ida_1, status: succeeded, customer: cus_ida, amount: 1, currency: eur}}
        expect_script_calls: *charged
      - name: we owe a cent
        args: {customer: cus_leo, deposit_charge: ch_5, deposit: 1.1, bill: 1.09}
        expect: {difference_cents: -1, stripe: {id: re_ch_5, status: succeeded, charge: ch_5, amount: 1}}
        expect_script_calls: *refunded
      - name: no bill
        args: {customer: cus_uma, deposit_charge: ch_6, deposit: 1250, bill: 0}
        expect: {difference_cents: -125000, stripe: {id: re_ch_6, status: succeeded, charge: ch_6, amount: 125000}}
        expect_script_calls: *refunded
      - name: no deposit
        args: {customer: cus_Kai, deposit_charge: ch_7, deposit: 0, bill: 1200.1}
        expect: {difference_cents: 120010, stripe: {id: ch_cus_Kai_120010, status: succeeded, customer: cus_Kai, amount: 120010, currency: eur}}
        expect_script_calls: *charged
