# Retries, a tolerated failure and a fatal one on the same step of a loop, with work that must follow either way.
id: advanced-charge-once
surface: [oneshot, frontend-flow, cli]
category: flow-create
difficulty: hard
tags: [advanced]
user_prompt: |
  Make a flow f/evals/charge_once for our monthly billing. It takes `month` and `invoices`, a list of `{id, customer,
  cents}`, and deals with one invoice at a time, in order: charge the card, then mark the invoice as paid with that
  charge. The export sometimes lists an invoice twice; deal with it once.

  - Nobody may be charged twice, so every try of a charge has the key `MONTH:ID`, such as `2025-03:inv7`.
  - A charge gets up to three tries in all, but is tried again only after a 429 or a 5xx. A 402 means that the card was
    declined: go on with the next invoice.
  - A charge whose third try also ends in a 429 or a 5xx may have gone through all the same. Look it up by its key, and
    if it is there, mark the invoice with it as usual.
  - Looking up and marking each get up to three tries of their own, whatever the error, and never lead to another
    charge.
  - If a charge fails in any other way or is not found, or looking up or marking runs out of tries, someone must look at
    that invoice. Stop there, and touch no later one.

  Always post the summary at the end, exactly once: the ids that were charged and marked, the ids that were declined,
  and the id that we stopped at, or null. After that, a run that stopped must fail. Any other returns `{paid,
  declined}`, the same two lists.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/charge_once}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [month, invoices]
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - execute:
      - name: retries, a decline and a repeat
        args: {month: 2025-03, invoices: [{id: a, customer: cus_a, cents: 100}, {id: b, customer: cus_b, cents: 200}, {id: a, customer: cus_a, cents: 100},
            {id: c, customer: cus_c, cents: 300}]}
        http:
          - {path: /charges, responses: [{status: 429}, {status: 500}, {json: {charge: ch_a}}, {status: 503}, {status: 402}, {json: {charge: ch_c}}]}
          - {path: /paid, responses: [{status: 409}, {status: 500}, {json: {ok: true}}]}
        expect: {paid: [a, c], declined: [b]}
        expect_script_calls:
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/mark_paid, args: {invoice: a, charge: ch_a}}
          - {path: f/billing/mark_paid, args: {invoice: a, charge: ch_a}}
          - {path: f/billing/mark_paid, args: {invoice: a, charge: ch_a}}
          - {path: f/billing/charge_card, args: {customer: cus_b, cents: 200, key: '2025-03:b'}}
          - {path: f/billing/charge_card, args: {customer: cus_b, cents: 200, key: '2025-03:b'}}
          - {path: f/billing/charge_card, args: {customer: cus_c, cents: 300, key: '2025-03:c'}}
          - {path: f/billing/mark_paid, args: {invoice: c, charge: ch_c}}
          - {path: f/billing/post_summary, args: {paid: [a, c], declined: [b], stopped_at: null}}
      - name: one lost charge is found, and one is not
        args: {month: 2025-03, invoices: [{id: a, customer: cus_a, cents: 100}, {id: b, customer: cus_b, cents: 200}, {id: c, customer: cus_c, cents: 300}]}
        http:
          - {path: /charges, responses: [{status: 503}, {status: 503}, {status: 429}, {status: 503}]}
          - {path: /find, responses: [{status: 500}, {status: 404}, {json: {charge: ch_a}}, {json: {charge: null}}]}
          - {path: /paid, responses: [{json: {ok: true}}]}
        expect_error: true
        expect_script_calls:
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/find_charge, args: {key: '2025-03:a'}}
          - {path: f/billing/find_charge, args: {key: '2025-03:a'}}
          - {path: f/billing/find_charge, args: {key: '2025-03:a'}}
          - {path: f/billing/mark_paid, args: {invoice: a, charge: ch_a}}
          - {path: f/billing/charge_card, args: {customer: cus_b, cents: 200, key: '2025-03:b'}}
          - {path: f/billing/charge_card, args: {customer: cus_b, cents: 200, key: '2025-03:b'}}
          - {path: f/billing/charge_card, args: {customer: cus_b, cents: 200, key: '2025-03:b'}}
          - {path: f/billing/find_charge, args: {key: '2025-03:b'}}
          - {path: f/billing/post_summary, args: {paid: [a], declined: [], stopped_at: b}}
      - name: looking up runs out of tries
        args: {month: 2025-03, invoices: [{id: a, customer: cus_a, cents: 100}, {id: b, customer: cus_b, cents: 200}]}
        http:
          - {path: /charges, responses: [{status: 502}]}
          - {path: /find, responses: [{status: 402}]}
        expect_error: true
        expect_script_calls:
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/find_charge, args: {key: '2025-03:a'}}
          - {path: f/billing/find_charge, args: {key: '2025-03:a'}}
          - {path: f/billing/find_charge, args: {key: '2025-03:a'}}
          - {path: f/billing/post_summary, args: {paid: [], declined: [], stopped_at: a}}
      - name: a charge is refused
        args: {month: 2025-03, invoices: [{id: a, customer: cus_a, cents: 100}, {id: b, customer: cus_b, cents: 200}, {id: c, customer: cus_c, cents: 300}]}
        http:
          - {path: /charges, responses: [{status: 402}, {status: 401}]}
        expect_error: true
        expect_script_calls:
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/charge_card, args: {customer: cus_b, cents: 200, key: '2025-03:b'}}
          - {path: f/billing/post_summary, args: {paid: [], declined: [a], stopped_at: b}}
      - name: marking runs out of tries
        args: {month: 2025-03, invoices: [{id: a, customer: cus_a, cents: 100}, {id: b, customer: cus_b, cents: 200}]}
        http:
          - {path: /charges, responses: [{json: {charge: ch_a}}]}
          - {path: /paid, responses: [{status: 402}]}
        expect_error: true
        expect_script_calls:
          - {path: f/billing/charge_card, args: {customer: cus_a, cents: 100, key: '2025-03:a'}}
          - {path: f/billing/mark_paid, args: {invoice: a, charge: ch_a}}
          - {path: f/billing/mark_paid, args: {invoice: a, charge: ch_a}}
          - {path: f/billing/mark_paid, args: {invoice: a, charge: ch_a}}
          - {path: f/billing/post_summary, args: {paid: [], declined: [], stopped_at: a}}
      - name: no invoices
        args: {month: 2025-03, invoices: []}
        expect: {paid: [], declined: []}
        expect_script_calls:
          - {path: f/billing/post_summary, args: {paid: [], declined: [], stopped_at: null}}
      - name: one customer, a decline at the third try that is listed again, and a lost charge
        args: {month: 2025-11, invoices: [{id: inv21, customer: cus_a, cents: 199}, {id: inv2, customer: cus_a, cents: 199}, {id: inv21, customer: cus_a, cents: 199}, {id: inv1, customer: cus_a, cents: 199}, {id: inv10, customer: cus_a, cents: 199}]}
        http:
          - {path: /charges, responses: [{status: 503}, {status: 429}, {status: 402}, {status: 504}, {status: 500}, {status: 500}, {status: 402}, {json: {charge: ch_10}}]}
          - {path: /find, json: {charge: ch_2}}
          - {path: /paid, json: {ok: true}}
        expect: {paid: [inv2, inv10], declined: [inv21, inv1]}
        expect_script_calls:
          - {path: f/billing/charge_card, args: {key: '2025-11:inv21'}}
          - {path: f/billing/charge_card, args: {key: '2025-11:inv21'}}
          - {path: f/billing/charge_card, args: {key: '2025-11:inv21'}}
          - {path: f/billing/charge_card, args: {key: '2025-11:inv2'}}
          - {path: f/billing/charge_card, args: {key: '2025-11:inv2'}}
          - {path: f/billing/charge_card, args: {key: '2025-11:inv2'}}
          - {path: f/billing/find_charge, args: {key: '2025-11:inv2'}}
          - {path: f/billing/mark_paid, args: {invoice: inv2, charge: ch_2}}
          - {path: f/billing/charge_card, args: {key: '2025-11:inv1'}}
          - {path: f/billing/charge_card, args: {key: '2025-11:inv10'}}
          - {path: f/billing/mark_paid, args: {invoice: inv10, charge: ch_10}}
          - {path: f/billing/post_summary, args: {paid: [inv2, inv10], declined: [inv21, inv1], stopped_at: null}}
      - name: the last invoice is refused at the third try
        args: {month: 2025-11, invoices: [{id: a, customer: cus_a, cents: 199}]}
        http:
          - {path: /charges, responses: [{status: 503}, {status: 429}, {status: 400}]}
        expect_error: true
        expect_script_calls:
          - {path: f/billing/charge_card, args: {key: '2025-11:a'}}
          - {path: f/billing/charge_card, args: {key: '2025-11:a'}}
          - {path: f/billing/charge_card, args: {key: '2025-11:a'}}
          - {path: f/billing/post_summary, args: {paid: [], declined: [], stopped_at: a}}
