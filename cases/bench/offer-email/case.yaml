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
      - name: a small offer
        args:
          email: 'ida@example.com'
          lines: [{price: 12.5, quantity: 4}, {price: 30, quantity: 1}]
          discount_percent: 10
        expect: {total: 72, gmail: {status: sent, to: 'ida@example.com', subject: Your offer, body: 'Total: 72.00 EUR'}}
      - name: a large offer
        args: {email: 'tom@example.com', lines: [{price: 600.25, quantity: 2}], discount_percent: 0}
        expect:
          total: 1200.5
          gmail: {status: draft, to: 'tom@example.com', subject: Your offer, body: 'Total: 1200.50 EUR'}
      - name: a deep discount
        args: {email: 'uma@example.com', lines: [{price: 40, quantity: 5}], discount_percent: 25}
        expect: {total: 150, gmail: {status: draft, to: 'uma@example.com', subject: Your offer, body: 'Total: 150.00 EUR'}}
      - name: a total that needs rounding
        args: {email: 'eli@example.com', lines: [{price: 19.99, quantity: 3}], discount_percent: 15}
        expect: {total: 50.97, gmail: {status: sent, to: 'eli@example.com', subject: Your offer, body: 'Total: 50.97 EUR'}}
      - name: on both limits
        args: {email: 'leo@example.com', lines: [{price: 250, quantity: 5}], discount_percent: 20}
        expect: {total: 1000, gmail: {status: sent, to: 'leo@example.com', subject: Your offer, body: 'Total: 1000.00 EUR'}}
