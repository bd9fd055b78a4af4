id: bench-offer-email
category: flow-create
difficulty: medium
tags: [bench]
user_prompt: |
  Sales wants a flow that emails an offer. It takes `email`, `lines` (a list of `{price, quantity}`) and
  `discount_percent`.

  1. Work out the total after the discount, rounded to cents.
  2. Add a branch step. If that total is over 1000, or the discount is over 20 percent, a manager has to look first,
     so only save the email in Gmail without sending it. Otherwise send it. The subject is `Your offer`, and the body
     is like `Total: 85.50 EUR`, always with two decimals.
  3. Return `{total, gmail}`: the total as a number, and what the Gmail script returned.

  Use the hub scripts with our Gmail resource.
artifact: {kind: flow, path: f/evals/offer_email}
workspace_context: ../_accounts
artifact_checks:
  - flow_inputs: [email, lines, discount_percent]
  - flow_has: {type: branchone}
  - uses: [hub/900301/gmail/send_email, hub/900302/gmail/create_draft, f/team/gmail]
  - execute:
      - name: lines that must not be rounded one by one
        args: {email: 'ida@example.com', discount_percent: 7.5, lines: [{price: 10.55, quantity: 1}, {price: 0.99, quantity: 3}, {price: 4.45, quantity: 1}, {price: 99, quantity: 0}]}
        expect: {total: 16.62, gmail: {status: sent, to: 'ida@example.com', subject: Your offer, body: 'Total: 16.62 EUR'}}
        expect_script_calls: &sent [{path: hub/900301/gmail/send_email, args: {gmail: '$res:f/team/gmail'}}]
      - name: a large offer
        args: {email: 'tom@example.com', discount_percent: 0, lines: [{price: 600.25, quantity: 2}]}
        expect: {total: 1200.5, gmail: {status: draft, to: 'tom@example.com', subject: Your offer, body: 'Total: 1200.50 EUR'}}
        expect_script_calls: &draft [{path: hub/900302/gmail/create_draft, args: {gmail: '$res:f/team/gmail'}}]
      - name: a discount just over the limit
        args: {email: 'uma@example.com', discount_percent: 20.5, lines: [{price: 40, quantity: 5}]}
        expect: {total: 159, gmail: {status: draft, to: 'uma@example.com', subject: Your offer, body: 'Total: 159.00 EUR'}}
        expect_script_calls: *draft
      - name: rounded up to a cent over the limit
        args: {email: 'eli@example.com', discount_percent: 10, lines: [{price: 277.78, quantity: 4}]}
        expect: {total: 1000.01, gmail: {status: draft, to: 'eli@example.com', subject: Your offer, body: 'Total: 1000.01 EUR'}}
        expect_script_calls: *draft
      - name: rounded down to the limit
        args: {email: 'kai@example.com', discount_percent: 7, lines: [{price: 1075.27, quantity: 1}]}
        expect: {total: 1000, gmail: {status: sent, to: 'kai@example.com', subject: Your offer, body: 'Total: 1000.00 EUR'}}
        expect_script_calls: *sent
      - name: on both limits
        args: {email: 'leo@example.com', discount_percent: 20, lines: [{price: 250, quantity: 5}]}
        expect: {total: 1000, gmail: {status: sent, to: 'leo@example.com', subject: Your offer, body: 'Total: 1000.00 EUR'}}
        expect_script_calls: *sent
      - name: over both limits
        args: {email: 'noa@example.com', discount_percent: 30, lines: [{price: 1000, quantity: 1}, {price: 1000, quantity: 1}]}
        expect: {total: 1400, gmail: {status: draft, to: 'noa@example.com', subject: Your offer, body: 'Total: 1400.00 EUR'}}
        expect_script_calls: *draft
      - name: no lines
        args: {email: 'pia@example.com', discount_percent: 5, lines: []}
        expect: {total: 0, gmail: {status: sent, to: 'pia@example.com', subject: Your offer, body: 'Total: 0.00 EUR'}}
        expect_script_calls: *sent
      - name: 'half a percent, half a unit and a credit'
        args: {email: 'ren@example.com', discount_percent: 0.5, lines: [{price: 200, quantity: 1.5}, {price: -100, quantity: 1}]}
        expect: {total: 199, gmail: {status: sent, to: 'ren@example.com', subject: Your offer, body: 'Total: 199.00 EUR'}}
        expect_script_calls: *sent
      - name: given away
        args: {email: 'sam@example.com', discount_percent: 100, lines: [{price: 80, quantity: 1}]}
        expect: {total: 0, gmail: {status: draft, to: 'sam@example.com', subject: Your offer, body: 'Total: 0.00 EUR'}}
        expect_script_calls: *draft
