id: bench-overdue-invoices
category: flow-create
difficulty: hard
tags: [bench]
user_prompt: |
  We need a flow that chases overdue invoices. Its inputs are `ledger`, declared as a resource of the type `ledger`,
  and `today`, as YYYY-MM-DD.

  1. Get the invoices with the script we already have.
  2. Keep the unpaid ones that were due before today, the longest overdue first.
  3. In a for loop, email each of those customers through the Gmail hub script and our Gmail resource. The subject is
     like `Invoice A-9 is overdue` and the body like `Please pay 75 EUR.` Amounts are whole euros.
  4. Return `{outstanding, emails}`: the sum of the overdue amounts, and the list of what the hub script returned, in
     that order of invoices.
artifact: {kind: flow, path: f/evals/overdue_invoices}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [ledger, today]
  - json_schema:
      properties:
        schema:
          properties:
            properties:
              properties:
                ledger: {required: [format], properties: {format: {const: resource-ledger}}}
  - flow_has: {type: forloopflow}
  - uses: [f/billing/list_invoices, hub/900301/gmail/send_email, f/team/gmail]
  - execute:
      - name: 'four overdue, two of them of one customer'
        args: {ledger: '$res:f/billing/retail', today: '2025-03-01'}
        expect:
          outstanding: 1230
          emails:
            - {status: sent, to: 'noor@example.com', subject: Invoice R-4 is overdue, body: 'Please pay 80 EUR.'}
            - {status: sent, to: 'finn@example.com', subject: Invoice R-1 is overdue, body: 'Please pay 120 EUR.'}
            - {status: sent, to: 'noor@example.com', subject: Invoice R-2 is overdue, body: 'Please pay 80 EUR.'}
            - {status: sent, to: 'ola@example.com', subject: Invoice R-5 is overdue, body: 'Please pay 950 EUR.'}
        script_calls_of: 'hub/**'
        expect_script_calls: [&email {path: hub/900301/gmail/send_email, args: {gmail: '$res:f/team/gmail'}}, *email, *email, *email]
      - name: one due today
        args: {ledger: '$res:f/billing/wholesale', today: '2025-03-01'}
        expect:
          outstanding: 900
          emails: [{status: sent, to: 'buyer@example.org', subject: Invoice W-7 is overdue, body: 'Please pay 900 EUR.'}]
        script_calls_of: 'hub/**'
        expect_script_calls: [*email]
      - name: 'two due on one day, which may come in either order'
        args: {ledger: '$res:f/billing/wholesale', today: '2026-01-01'}
        expect:
          outstanding: 1207
          emails:
            - {status: sent, to: 'buyer@example.org', subject: Invoice W-7 is overdue, body: 'Please pay 900 EUR.'}
            - {status: sent, to: 'shop@example.org', subject: Invoice W-8 is overdue, body: 'Please pay 300 EUR.'}
            - {status: sent, to: 'shop@example.org', subject: Invoice W-80 is overdue, body: 'Please pay 7 EUR.'}
        any_order: true
      - name: none overdue
        args: {ledger: '$res:f/billing/retail', today: '2024-12-20'}
        expect: {outstanding: 0, emails: []}
        script_calls_of: 'hub/**'
        expect_script_calls: []
