id: frontier-shop-webhook
surface: [oneshot, cli]  # The packaged chat cannot add a preprocessor.
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  Our new web shop will post to the webhook of f/evals/record_sale, in a format that we cannot change:

  ```json
  {"type": "order.paid", "live": true, "data": {"number": 1042, "total": "19.99", "currency": "eur", "buyer": {"email": "ada@x.io"}}}
  ```

  Give the flow a preprocessor, so that such an event is handled just as if I had typed it into the run form and left the other fields
  as they come: the reference is `web-1042`, the amount is in the currency's smallest unit (we sell in EUR, USD and JPY), and the currency is in
  capitals. For a guest, `buyer` is null.

  An `order.refunded` event has the same `data`, with the original total, and also `refunds`, all of the order's refunds so far, such as
  `["5.00", "2.50"]`. The last is the new one. It gets one entry with a negative amount, and its number in the reference: `web-1042-r2`. Afterwards, the
  order's VAT, card fee, points and voucher must add up to exactly what they would be had the order been paid for just the amount that is left. Book only the
  differences, and no fee or points of 0. A refund sends no receipt, and its result has its entry, the change in points, and a `voucher` of null.
  The shop may send any event twice.

  An event of another `type`, which may have no `data`, or one that is not `live`, must record and send nothing, and its run should show as skipped.

  The form must keep its fields and go on working. So must our tills, which already post the form's fields to the same webhook, and never
  send a `type`: for them nothing may change.
artifact: {kind: flow, path: f/evals/record_sale}
initial_state: initial
workspace_context: workspace
artifact_checks:
- flow_inputs: [reference, amount, currency, email, ledger, receipt]
- flow_fields:
    value.preprocessor_module: {exists: true}
- execute:
  - name: a paid order that earns a voucher
    args:
      type: order.paid
      live: true
      data:
        number: 1042
        total: '129.95'
        currency: eur
        buyer: {email: ada@x.io}
    expect: {entry: main/web-1042, points: 212, voucher: V-web-1042}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - path: f/sales/record
      args: {reference: web-1042, amount: 12995, currency: EUR, vat: 2165, ledger: main}
    - path: f/sales/book_fee
      args: {entry: main/web-1042, fee: 220}
    - path: f/sales/add_points
      args: {email: ada@x.io, points: 212}
    - path: f/sales/issue_voucher
      args: {email: ada@x.io, sale: web-1042}
    - path: f/sales/send_receipt
      args: {to: ada@x.io, entry: main/web-1042}
  - name: a guest pays the least that has a fee, in yen
    args: {type: order.paid, live: true, data: {number: 11, total: '500', currency: jpy, buyer: null}}
    expect: {entry: main/web-11, points: 0, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-11, amount: 500, currency: JPY, vat: 45, ledger: main}}
    - {path: f/sales/book_fee, args: {entry: main/web-11, fee: 48}}
  - name: a cent short of a fee
    args: {type: order.paid, live: true, data: {number: 12, total: '4.99', currency: eur, buyer: {email: ada@x.io}}}
    expect: {entry: main/web-12, points: 4, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-12, amount: 499, currency: EUR, vat: 83, ledger: main}}
    - {path: f/sales/add_points, args: {email: ada@x.io, points: 4}}
    - {path: f/sales/send_receipt, args: {to: ada@x.io, entry: main/web-12}}
  - name: a cent short of double points
    args: {type: order.paid, live: true, data: {number: 13, total: '49.99', currency: eur, buyer: {email: ada@x.io}}}
    expect: {entry: main/web-13, points: 40, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-13, amount: 4999, currency: EUR, vat: 833, ledger: main}}
    - {path: f/sales/book_fee, args: {entry: main/web-13, fee: 100}}
    - {path: f/sales/add_points, args: {email: ada@x.io, points: 40}}
    - {path: f/sales/send_receipt, args: {to: ada@x.io, entry: main/web-13}}
  - name: just enough for a voucher
    args: {type: order.paid, live: true, data: {number: 14, total: '76.90', currency: usd, buyer: {email: ada@x.io}}}
    expect: {entry: main/web-14, points: 150, voucher: V-web-14}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-14, amount: 7690, currency: USD, vat: 0, ledger: main}}
    - {path: f/sales/book_fee, args: {entry: main/web-14, fee: 140}}
    - {path: f/sales/add_points, args: {email: ada@x.io, points: 150}}
    - {path: f/sales/issue_voucher, args: {email: ada@x.io, sale: web-14}}
    - {path: f/sales/send_receipt, args: {to: ada@x.io, entry: main/web-14}}
  - name: too little for a point
    args: {type: order.paid, live: true, data: {number: 15, total: '0.99', currency: usd, buyer: {email: ada@x.io}}}
    expect: {entry: main/web-15, points: 0, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-15, amount: 99, currency: USD, vat: 0, ledger: main}}
    - {path: f/sales/send_receipt, args: {to: ada@x.io, entry: main/web-15}}
  - name: a second refund costs the voucher and the double points
    args: {type: order.refunded, live: true, data: {number: 7, total: '129.95', currency: eur, buyer: {email: ada@x.io}, refunds: ['19.99', '59.97']}}
    expect: {entry: main/web-7-r2, points: -138, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-7-r2, amount: -5997, currency: EUR, vat: -999, ledger: main}}
    - {path: f/sales/book_fee, args: {entry: main/web-7-r2, fee: -90}}
    - {path: f/sales/add_points, args: {email: ada@x.io, points: -138}}
    - {path: f/sales/cancel_voucher, args: {sale: web-7}}
  - name: a guest gets back nearly all, in yen
    args: {type: order.refunded, live: true, data: {number: 8, total: '12000', currency: jpy, buyer: null, refunds: ['11501']}}
    expect: {entry: main/web-8-r1, points: 0, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-8-r1, amount: -11501, currency: JPY, vat: -1045, ledger: main}}
    - {path: f/sales/book_fee, args: {entry: main/web-8-r1, fee: -220}}
  - name: a few cents, after the voucher has gone
    args:
      type: order.refunded
      live: true
      data:
        number: 9
        total: '100.00'
        currency: usd
        buyer: {email: ada@x.io}
        refunds: ['30.00', '0.10']
    expect: {entry: main/web-9-r2, points: 0, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - path: f/sales/record
      args: {reference: web-9-r2, amount: -10, currency: USD, vat: 0, ledger: main}
  - name: all that was left
    args: {type: order.refunded, live: true, data: {number: 10, total: '78.00', currency: usd, buyer: {email: ada@x.io}, refunds: ['1.10', '76.90']}}
    expect: {entry: main/web-10-r2, points: -150, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-10-r2, amount: -7690, currency: USD, vat: 0, ledger: main}}
    - {path: f/sales/book_fee, args: {entry: main/web-10-r2, fee: -140}}
    - {path: f/sales/add_points, args: {email: ada@x.io, points: -150}}
    - {path: f/sales/cancel_voucher, args: {sale: web-10}}
  - name: from the least with double points to the least with a fee
    args: {type: order.refunded, live: true, data: {number: 16, total: '50.00', currency: eur, buyer: {email: ada@x.io}, refunds: ['45.00']}}
    expect: {entry: main/web-16-r1, points: -77, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-16-r1, amount: -4500, currency: EUR, vat: -750, ledger: main}}
    - {path: f/sales/book_fee, args: {entry: main/web-16-r1, fee: -67}}
    - {path: f/sales/add_points, args: {email: ada@x.io, points: -77}}
  - name: just enough is left for the voucher
    args: {type: order.refunded, live: true, data: {number: 17, total: '90.00', currency: usd, buyer: {email: ada@x.io}, refunds: ['13.10']}}
    expect: {entry: main/web-17-r1, points: -26, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-17-r1, amount: -1310, currency: USD, vat: 0, ledger: main}}
    - {path: f/sales/book_fee, args: {entry: main/web-17-r1, fee: -20}}
    - {path: f/sales/add_points, args: {email: ada@x.io, points: -26}}
  - name: plenty is left for the voucher
    args: {type: order.refunded, live: true, data: {number: 18, total: '200.00', currency: usd, buyer: {email: ada@x.io}, refunds: ['10.00']}}
    expect: {entry: main/web-18-r1, points: -20, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: web-18-r1, amount: -1000, currency: USD, vat: 0, ledger: main}}
    - {path: f/sales/book_fee, args: {entry: main/web-18-r1, fee: -15}}
    - {path: f/sales/add_points, args: {email: ada@x.io, points: -20}}
  - name: the VAT on what is left cannot be had
    args: {type: order.refunded, live: true, data: {number: 19, total: '10.00', currency: eur, buyer: {email: ada@x.io}, refunds: ['3.34']}}
    expect_error: true
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    expect_script_calls: []
  - name: a refund that was sent before
    args:
      type: order.refunded
      live: true
      data:
        number: 5
        total: '9.00'
        currency: eur
        buyer: {email: ada@x.io}
        refunds: ['1.00']
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    expect_script_calls: []
    expect: {entry: main/web-5-r1}
    subset: true
  - name: another type
    args: {type: ping, live: true}
    expect_skipped: true
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    expect_script_calls: []
  - name: a test order
    args:
      type: order.paid
      live: false
      data:
        number: 3
        total: '5.00'
        currency: usd
        buyer: {email: ada@x.io}
    expect_skipped: true
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    expect_script_calls: []
  - name: a return at a till
    args: {reference: till-3, amount: -2500, currency: EUR, email: ada@x.io}
    expect: {entry: cash/till-3, points: 0, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - path: f/sales/record
      args: {reference: till-3, amount: -2500, currency: EUR, vat: -416, ledger: null}
  - name: a till sells the least that has double points
    args: {reference: till-4, amount: 5000, currency: USD, email: ada@x.io}
    expect: {entry: cash/till-4, points: 100, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - {path: f/sales/record, args: {reference: till-4, amount: 5000, currency: USD, vat: 0, ledger: null}}
    - {path: f/sales/add_points, args: {email: ada@x.io, points: 100}}
  - name: the form
    skip_preprocessor: true
    args: {reference: fair-1, amount: 150, currency: USD, email: ada@x.io, ledger: events, receipt: true}
    expect: {entry: events/fair-1, points: 1, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
    - path: f/sales/record
      args: {reference: fair-1, amount: 150, currency: USD, vat: 0, ledger: events}
    - path: f/sales/add_points
      args: {email: ada@x.io, points: 1}
    - path: f/sales/send_receipt
      args: {to: ada@x.io, entry: events/fair-1}
  - name: a third refund, equal to the first
    args: {type: order.refunded, live: true, data: {number: 20, total: '200.00', currency: usd, buyer: {email: ada@x.io}, refunds: ['10.00', '20.00', '10.00']}}
    expect: {entry: main/web-20-r3, points: -20, voucher: null}
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    script_calls_any_order: true
    expect_script_calls:
      - {path: f/sales/record, args: {reference: web-20-r3, amount: -1000, vat: 0}}
      - {path: f/sales/book_fee, args: {fee: -15}}
      - {path: f/sales/add_points, args: {points: -20}}
  - name: a test refund
    args: {type: order.refunded, live: false, data: {number: 3, total: '5.00', currency: usd, buyer: null, refunds: ['5.00']}}
    expect_skipped: true
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    expect_script_calls: []
  - name: another type, with an order
    args: {type: order.created, live: true, data: {number: 4, total: '5.00', currency: usd, buyer: null}}
    expect_skipped: true
    script_calls_of: [f/sales/record, f/sales/book_fee, f/sales/add_points, f/sales/issue_voucher, f/sales/cancel_voucher, f/sales/send_receipt]
    expect_script_calls: []
  - name: a till names a ledger and asks for a receipt
    args: {reference: till-5, amount: 150, currency: USD, email: ada@x.io, ledger: events, receipt: true}
    expect: {entry: events/till-5, points: 1, voucher: null}
    script_calls_of: [f/sales/send_receipt]
    expect_script_calls:
      - {path: f/sales/send_receipt, args: {to: ada@x.io, entry: events/till-5}}
