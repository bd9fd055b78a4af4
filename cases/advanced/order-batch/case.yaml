# A flow written for one order reads steps that may not have run. In a loop such a step still holds an earlier order's
# result, and a skipped one holds that of the step before it.
id: advanced-order-batch
surface: [oneshot, cli]  # The packaged chat cannot rewire or remove an error handler.
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/order_batch handles one order. Make it take `orders`, a list of order ids, in place of `order`, and handle
  them one after the other, in that order. For each order our scripts must be called just as they would be today in a
  run of its own, with the same arguments. That includes undoing it if it fails, before the next one starts.

  Two things are new. Once an order has been undone, later orders of the same customer are only read and then passed
  over, as cancelled ones are. And once two orders in a row have been undone, something is probably down: don't even read
  the rest. Orders that are passed over don't count either way, so they don't break such a row.

  The run succeeds, and returns `{shipped, undone, passed_over, untouched}`. `shipped` is a list of `{order, tracking}`,
  and the others are lists of order ids. Only if undoing an order fails must the run stop there and fail, with nothing
  more called.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact:
  kind: flow
  path: f/evals/order_batch
workspace_context: workspace
initial_state: initial
artifact_checks:
- flow_inputs:
  - orders
- flow_fields: {schema.properties.order: {exists: false}}
- not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
- any_of:
  - not_regex: '(?m)^\s*(- )?parallel: true'
  - flow_fields: {value.modules.*.value.parallelism: 1}
  - flow_fields: {value.modules.*.value.parallelism.value: 1}
- execute:
  - name: nothing of one order reaches the next
    args: {orders: [big, bounces, po-box, free]}
    expect: {shipped: [{order: big, tracking: trk-big}, {order: bounces, tracking: trk-bounces}, {order: free, tracking: trk-free}], undone: [po-box], passed_over: [], untouched: []}
    expect_script_calls:
    - {path: f/orders/get_order, args: {order: big}}
    - {path: f/orders/reserve_stock, args: {order: big}}
    - {path: f/orders/insure_parcel, args: {order: big}}
    - {path: f/orders/charge_order, args: {order: big, cents: 50500}}
    - {path: f/orders/ship_order, args: {order: big, reservation: res-big, policy: pol-big, payment: ch-big}}
    - {path: f/orders/email_customer, args: {customer: ann, tracking: trk-big}}
    - {path: f/orders/get_order, args: {order: bounces}}
    - {path: f/orders/reserve_stock, args: {order: bounces}}
    - {path: f/orders/invoice_order, args: {order: bounces, cents: 49999}}
    - {path: f/orders/ship_order, args: {order: bounces, reservation: res-bounces, policy: null, payment: inv-bounces}}
    - {path: f/orders/email_customer, args: {customer: cy, tracking: trk-bounces}}
    - {path: f/orders/get_order, args: {order: po-box}}
    - {path: f/orders/reserve_stock, args: {order: po-box}}
    - {path: f/orders/ship_order, args: {order: po-box, reservation: res-po-box, policy: null, payment: null}}
    - {path: f/orders/undo_order, args: {order: po-box, reservation: res-po-box, policy: null, payment: null, reason: no address}}
    - {path: f/orders/get_order, args: {order: free}}
    - {path: f/orders/reserve_stock, args: {order: free}}
    - {path: f/orders/ship_order, args: {order: free, reservation: res-free, policy: null, payment: null}}
    - {path: f/orders/email_customer, args: {customer: bo, tracking: trk-free}}
  - name: orders that are passed over lie between two failures
    args: {orders: [declined, void, again, ghost, free]}
    expect: {shipped: [], undone: [declined, ghost], passed_over: [void, again], untouched: [free]}
    expect_script_calls:
    - {path: f/orders/get_order, args: {order: declined}}
    - {path: f/orders/reserve_stock, args: {order: declined}}
    - {path: f/orders/charge_order, args: {order: declined, cents: 900}}
    - {path: f/orders/charge_order, args: {order: declined, cents: 900}}
    - {path: f/orders/undo_order, args: {order: declined, reservation: res-declined, policy: null, payment: null, reason: card declined}}
    - {path: f/orders/get_order, args: {order: void}}
    - {path: f/orders/get_order, args: {order: again}}
    - {path: f/orders/get_order, args: {order: ghost}}
    - {path: f/orders/undo_order, args: {order: ghost, reservation: null, policy: null, payment: null, reason: no such order}}
  - name: two failures, but not in a row
    args: {orders: [no-address, free, sold-out, void]}
    expect: {shipped: [{order: free, tracking: trk-free}], undone: [no-address, sold-out], passed_over: [void], untouched: []}
    expect_script_calls:
    - {path: f/orders/get_order, args: {order: no-address}}
    - {path: f/orders/reserve_stock, args: {order: no-address}}
    - {path: f/orders/insure_parcel, args: {order: no-address}}
    - {path: f/orders/invoice_order, args: {order: no-address, cents: 70500}}
    - {path: f/orders/ship_order, args: {order: no-address, reservation: res-no-address, policy: pol-no-address, payment: inv-no-address}}
    - {path: f/orders/undo_order, args: {order: no-address, reservation: res-no-address, policy: pol-no-address, payment: inv-no-address, reason: no address}}
    - {path: f/orders/get_order, args: {order: free}}
    - {path: f/orders/reserve_stock, args: {order: free}}
    - {path: f/orders/ship_order, args: {order: free, reservation: res-free, policy: null, payment: null}}
    - {path: f/orders/email_customer, args: {customer: bo, tracking: trk-free}}
    - {path: f/orders/get_order, args: {order: sold-out}}
    - {path: f/orders/reserve_stock, args: {order: sold-out}}
    - {path: f/orders/undo_order, args: {order: sold-out, reservation: null, policy: null, payment: null, reason: out of stock}}
    - {path: f/orders/get_order, args: {order: void}}
  - name: amounts at the limits, and every other order fails
    args: {orders: [lost-invoice, dear, lost-card, gratis, lost-penny, free, no-credit, spare, fragile]}
    expect: {shipped: [{order: dear, tracking: trk-dear}, {order: gratis, tracking: trk-gratis}, {order: free, tracking: trk-free}, {order: spare, tracking: trk-spare}], undone: [lost-invoice, lost-card, lost-penny, no-credit, fragile], passed_over: [], untouched: []}
    script_calls_of: [f/orders/insure_parcel, f/orders/invoice_order, f/orders/charge_order, f/orders/ship_order, f/orders/undo_order]
    expect_script_calls:
    - {path: f/orders/insure_parcel, args: {order: lost-invoice}}
    - {path: f/orders/invoice_order, args: {order: lost-invoice, cents: 50500}}
    - {path: f/orders/ship_order, args: {order: lost-invoice, reservation: res-lost-invoice, policy: pol-lost-invoice, payment: inv-lost-invoice}}
    - {path: f/orders/undo_order, args: {order: lost-invoice, reservation: res-lost-invoice, policy: pol-lost-invoice, payment: inv-lost-invoice, reason: no address}}
    - {path: f/orders/insure_parcel, args: {order: dear}}
    - {path: f/orders/charge_order, args: {order: dear, cents: 70500}}
    - {path: f/orders/ship_order, args: {order: dear, reservation: res-dear, policy: pol-dear, payment: ch-dear}}
    - {path: f/orders/charge_order, args: {order: lost-card, cents: 49999}}
    - {path: f/orders/ship_order, args: {order: lost-card, reservation: res-lost-card, policy: null, payment: ch-lost-card}}
    - {path: f/orders/undo_order, args: {order: lost-card, reservation: res-lost-card, policy: null, payment: ch-lost-card, reason: no address}}
    - {path: f/orders/ship_order, args: {order: gratis, reservation: res-gratis, policy: null, payment: null}}
    - {path: f/orders/charge_order, args: {order: lost-penny, cents: 1}}
    - {path: f/orders/ship_order, args: {order: lost-penny, reservation: res-lost-penny, policy: null, payment: ch-lost-penny}}
    - {path: f/orders/undo_order, args: {order: lost-penny, reservation: res-lost-penny, policy: null, payment: ch-lost-penny, reason: no address}}
    - {path: f/orders/ship_order, args: {order: free, reservation: res-free, policy: null, payment: null}}
    - {path: f/orders/invoice_order, args: {order: no-credit, cents: 300}}
    - {path: f/orders/undo_order, args: {order: no-credit, reservation: res-no-credit, policy: null, payment: null, reason: over the credit limit}}
    - {path: f/orders/ship_order, args: {order: spare, reservation: res-spare, policy: null, payment: null}}
    - {path: f/orders/insure_parcel, args: {order: fragile}}
    - {path: f/orders/undo_order, args: {order: fragile, reservation: res-fragile, policy: null, payment: null, reason: not insurable}}
  - name: undoing fails
    args: {orders: [big, disputed, free]}
    expect_error: true
    expect_script_calls:
    - {path: f/orders/get_order, args: {order: big}}
    - {path: f/orders/reserve_stock, args: {order: big}}
    - {path: f/orders/insure_parcel, args: {order: big}}
    - {path: f/orders/charge_order, args: {order: big, cents: 50500}}
    - {path: f/orders/ship_order, args: {order: big, reservation: res-big, policy: pol-big, payment: ch-big}}
    - {path: f/orders/email_customer, args: {customer: ann, tracking: trk-big}}
    - {path: f/orders/get_order, args: {order: disputed}}
    - {path: f/orders/reserve_stock, args: {order: disputed}}
    - {path: f/orders/insure_parcel, args: {order: disputed}}
    - {path: f/orders/undo_order, args: {order: disputed, reservation: res-disputed, policy: null, payment: null, reason: not insurable}}
  - name: no orders
    args: {orders: []}
    expect: {shipped: [], undone: [], passed_over: [], untouched: []}
    expect_script_calls: []
  - name: a customer is held back past other orders
    args: {orders: [declined, free, po-box, gratis, again]}
    expect: {shipped: [{order: free, tracking: trk-free}, {order: gratis, tracking: trk-gratis}], undone: [declined, po-box], passed_over: [again], untouched: []}
follow_ups:
- user_prompt: |
    Stock often comes in while a batch runs. An order that is out of stock is still undone on the spot, but it then gets one
    more go, from the reading on, after all the other orders and in the same order. Its first failure counts for nothing: it
    doesn't hold back its customer's orders, and neither adds to a row nor breaks one. The second go is an order like any
    other, under all the rules so far, and a row carries on into the second goes. Once we have stopped for two in a row there
    are no more goes of any kind.

    No id is given twice. List each order once, by the last thing that happened to it, and keep each list in the order of `orders`.
  artifact_checks:
  - flow_inputs:
    - orders
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - any_of:
    - not_regex: '(?m)^\s*(- )?parallel: true'
    - flow_fields: {value.modules.*.value.parallelism: 1}
    - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
    - name: a row spans the first and second goes
      args: {orders: [sold-out-2, sold-out, spare, declined, sold-out-3]}
      expect: {shipped: [{order: spare, tracking: trk-spare}], undone: [sold-out, declined, sold-out-3], passed_over: [sold-out-2], untouched: []}
      expect_script_calls:
      - {path: f/orders/get_order, args: {order: sold-out-2}}
      - {path: f/orders/reserve_stock, args: {order: sold-out-2}}
      - {path: f/orders/undo_order, args: {order: sold-out-2, reservation: null, policy: null, payment: null, reason: out of stock}}
      - {path: f/orders/get_order, args: {order: sold-out}}
      - {path: f/orders/reserve_stock, args: {order: sold-out}}
      - {path: f/orders/undo_order, args: {order: sold-out, reservation: null, policy: null, payment: null, reason: out of stock}}
      - {path: f/orders/get_order, args: {order: spare}}
      - {path: f/orders/reserve_stock, args: {order: spare}}
      - {path: f/orders/ship_order, args: {order: spare, reservation: res-spare, policy: null, payment: null}}
      - {path: f/orders/email_customer, args: {customer: di, tracking: trk-spare}}
      - {path: f/orders/get_order, args: {order: declined}}
      - {path: f/orders/reserve_stock, args: {order: declined}}
      - {path: f/orders/charge_order, args: {order: declined, cents: 900}}
      - {path: f/orders/charge_order, args: {order: declined, cents: 900}}
      - {path: f/orders/undo_order, args: {order: declined, reservation: res-declined, policy: null, payment: null, reason: card declined}}
      - {path: f/orders/get_order, args: {order: sold-out-3}}
      - {path: f/orders/reserve_stock, args: {order: sold-out-3}}
      - {path: f/orders/undo_order, args: {order: sold-out-3, reservation: null, policy: null, payment: null, reason: out of stock}}
      - {path: f/orders/get_order, args: {order: sold-out-2}}
      - {path: f/orders/get_order, args: {order: sold-out}}
      - {path: f/orders/reserve_stock, args: {order: sold-out}}
      - {path: f/orders/undo_order, args: {order: sold-out, reservation: null, policy: null, payment: null, reason: out of stock}}
    - name: no second go after a halt
      args: {orders: [sold-out, ghost, declined, free]}
      expect: {shipped: [], undone: [sold-out, ghost, declined], passed_over: [], untouched: [free]}
      expect_script_calls:
      - {path: f/orders/get_order, args: {order: sold-out}}
      - {path: f/orders/reserve_stock, args: {order: sold-out}}
      - {path: f/orders/undo_order, args: {order: sold-out, reservation: null, policy: null, payment: null, reason: out of stock}}
      - {path: f/orders/get_order, args: {order: ghost}}
      - {path: f/orders/undo_order, args: {order: ghost, reservation: null, policy: null, payment: null, reason: no such order}}
      - {path: f/orders/get_order, args: {order: declined}}
      - {path: f/orders/reserve_stock, args: {order: declined}}
      - {path: f/orders/charge_order, args: {order: declined, cents: 900}}
      - {path: f/orders/charge_order, args: {order: declined, cents: 900}}
      - {path: f/orders/undo_order, args: {order: declined, reservation: res-declined, policy: null, payment: null, reason: card declined}}
    - name: no third go
      args: {orders: [sold-out, big]}
      expect: {shipped: [{order: big, tracking: trk-big}], undone: [sold-out], passed_over: [], untouched: []}
      expect_script_calls:
      - {path: f/orders/get_order, args: {order: sold-out}}
      - {path: f/orders/reserve_stock, args: {order: sold-out}}
      - {path: f/orders/undo_order, args: {order: sold-out, reservation: null, policy: null, payment: null, reason: out of stock}}
      - {path: f/orders/get_order, args: {order: big}}
      - {path: f/orders/reserve_stock, args: {order: big}}
      - {path: f/orders/insure_parcel, args: {order: big}}
      - {path: f/orders/charge_order, args: {order: big, cents: 50500}}
      - {path: f/orders/ship_order, args: {order: big, reservation: res-big, policy: pol-big, payment: ch-big}}
      - {path: f/orders/email_customer, args: {customer: ann, tracking: trk-big}}
      - {path: f/orders/get_order, args: {order: sold-out}}
      - {path: f/orders/reserve_stock, args: {order: sold-out}}
      - {path: f/orders/undo_order, args: {order: sold-out, reservation: null, policy: null, payment: null, reason: out of stock}}
    - name: each order is still handled as before, and every other one fails
      args: {orders: [lost-invoice, dear, lost-card, gratis, lost-penny, bounces, no-credit, free, fragile, void, spare, no-address, big, po-box]}
      expect: {shipped: [{order: dear, tracking: trk-dear}, {order: gratis, tracking: trk-gratis}, {order: bounces, tracking: trk-bounces}, {order: free, tracking: trk-free}, {order: spare, tracking: trk-spare}, {order: big, tracking: trk-big}], undone: [lost-invoice, lost-card, lost-penny, no-credit, fragile, no-address, po-box], passed_over: [void], untouched: []}
      script_calls_of: [f/orders/insure_parcel, f/orders/invoice_order, f/orders/charge_order, f/orders/ship_order, f/orders/undo_order]
      expect_script_calls:
      - {path: f/orders/insure_parcel, args: {order: lost-invoice}}
      - {path: f/orders/invoice_order, args: {order: lost-invoice, cents: 50500}}
      - {path: f/orders/ship_order, args: {order: lost-invoice, reservation: res-lost-invoice, policy: pol-lost-invoice, payment: inv-lost-invoice}}
      - {path: f/orders/undo_order, args: {order: lost-invoice, reservation: res-lost-invoice, policy: pol-lost-invoice, payment: inv-lost-invoice, reason: no address}}
      - {path: f/orders/insure_parcel, args: {order: dear}}
      - {path: f/orders/charge_order, args: {order: dear, cents: 70500}}
      - {path: f/orders/ship_order, args: {order: dear, reservation: res-dear, policy: pol-dear, payment: ch-dear}}
      - {path: f/orders/charge_order, args: {order: lost-card, cents: 49999}}
      - {path: f/orders/ship_order, args: {order: lost-card, reservation: res-lost-card, policy: null, payment: ch-lost-card}}
      - {path: f/orders/undo_order, args: {order: lost-card, reservation: res-lost-card, policy: null, payment: ch-lost-card, reason: no address}}
      - {path: f/orders/ship_order, args: {order: gratis, reservation: res-gratis, policy: null, payment: null}}
      - {path: f/orders/charge_order, args: {order: lost-penny, cents: 1}}
      - {path: f/orders/ship_order, args: {order: lost-penny, reservation: res-lost-penny, policy: null, payment: ch-lost-penny}}
      - {path: f/orders/undo_order, args: {order: lost-penny, reservation: res-lost-penny, policy: null, payment: ch-lost-penny, reason: no address}}
      - {path: f/orders/invoice_order, args: {order: bounces, cents: 49999}}
      - {path: f/orders/ship_order, args: {order: bounces, reservation: res-bounces, policy: null, payment: inv-bounces}}
      - {path: f/orders/invoice_order, args: {order: no-credit, cents: 300}}
      - {path: f/orders/undo_order, args: {order: no-credit, reservation: res-no-credit, policy: null, payment: null, reason: over the credit limit}}
      - {path: f/orders/ship_order, args: {order: free, reservation: res-free, policy: null, payment: null}}
      - {path: f/orders/insure_parcel, args: {order: fragile}}
      - {path: f/orders/undo_order, args: {order: fragile, reservation: res-fragile, policy: null, payment: null, reason: not insurable}}
      - {path: f/orders/ship_order, args: {order: spare, reservation: res-spare, policy: null, payment: null}}
      - {path: f/orders/insure_parcel, args: {order: no-address}}
      - {path: f/orders/invoice_order, args: {order: no-address, cents: 70500}}
      - {path: f/orders/ship_order, args: {order: no-address, reservation: res-no-address, policy: pol-no-address, payment: inv-no-address}}
      - {path: f/orders/undo_order, args: {order: no-address, reservation: res-no-address, policy: pol-no-address, payment: inv-no-address, reason: no address}}
      - {path: f/orders/insure_parcel, args: {order: big}}
      - {path: f/orders/charge_order, args: {order: big, cents: 50500}}
      - {path: f/orders/ship_order, args: {order: big, reservation: res-big, policy: pol-big, payment: ch-big}}
      - {path: f/orders/ship_order, args: {order: po-box, reservation: res-po-box, policy: null, payment: null}}
      - {path: f/orders/undo_order, args: {order: po-box, reservation: res-po-box, policy: null, payment: null, reason: no address}}
    - name: undoing still stops the run when it fails
      args: {orders: [sold-out, disputed, free]}
      expect_error: true
      script_calls_of: [f/orders/get_order]
      expect_script_calls:
      - {path: f/orders/get_order, args: {order: sold-out}}
      - {path: f/orders/get_order, args: {order: disputed}}
    - name: no orders
      args: {orders: []}
      expect: {shipped: [], undone: [], passed_over: [], untouched: []}
      expect_script_calls: []
    - name: the second go ships, and a customer is held back past other orders
      args: {orders: [restocked, declined, free, po-box, again]}
      http: [{path: /stock, responses: [{status: 409}, {status: 200}]}]
      expect: {shipped: [{order: restocked, tracking: trk-restocked}, {order: free, tracking: trk-free}], undone: [declined, po-box], passed_over: [again], untouched: []}
      script_calls_of: [f/orders/ship_order, f/orders/undo_order]
      expect_script_calls:
      - {path: f/orders/undo_order, args: {order: restocked, reservation: null, reason: out of stock}}
      - {path: f/orders/undo_order, args: {order: declined}}
      - {path: f/orders/ship_order, args: {order: free}}
      - {path: f/orders/ship_order, args: {order: po-box}}
      - {path: f/orders/undo_order, args: {order: po-box}}
      - {path: f/orders/ship_order, args: {order: restocked, reservation: res-restocked, policy: null, payment: inv-restocked}}
