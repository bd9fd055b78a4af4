# Seen in https://github.com/windmill-labs/windmill/pull/8201: a skipped step hands on the result of the step before it,
# and an expression took that for the step's own.
id: frontier-long-checkout
surface: [oneshot, cli]  # The packaged chat cannot rewire an error handler.
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  Two changes to f/evals/checkout. All else must work as it does now.

  Gift cards: add an optional input `gift_card`, a code, which the form leaves empty when there is none. Once the stock is reserved,
  and before any other payment, redeem as much of the total as the card's balance covers. Only the rest is charged or invoiced,
  and only the rest earns points. Never redeem, charge, invoice or award points for an amount of 0. The label's `payment` stays
  the id of the charge or invoice; if there is none, it is the redemption's. The receipt still shows the whole total. The result gets a
  field `gift`, the amount redeemed or 0, and its `payment` is null if nothing was charged or invoiced.

  Downloads: an order whose items are all `digital` gets no delivery quote, no customs fee and no label. Its delivery costs 0, and its
  `tracking` is null, on the receipt and in the result.

  When a run fails, undo_order must also be given the redemption. It must never get an id for something that did not happen.
artifact: {kind: flow, path: f/evals/checkout}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - flow_inputs: [order_id, gift_card]
  - flow_fields: {schema.required: {not_regex: '^gift_card$'}}
  - execute:
      - name: a parcel with a download in it, a coupon, and a card that covers part
        args: {order_id: mixed, gift_card: GIFT-300}
        expect: {order: mixed, total: 2530, gift: 300, payment: charge-2230, tracking: track-mixed}
        script_calls_of: &effects [f/shop/quote_*, f/shop/customs_fee, f/shop/hold_order, f/shop/reserve_stock, f/shop/redeem_gift_card,
          f/shop/charge_card, f/shop/create_*, f/shop/add_points, f/shop/send_receipt, f/shop/undo_order, 'hub/**']
        expect_script_calls:
          - {path: f/shop/quote_domestic}
          - {path: f/shop/reserve_stock, args: {order: mixed}}
          - {path: f/shop/redeem_gift_card, args: {code: GIFT-300, amount: 300}}
          - {path: f/shop/charge_card, args: {customer: ada, amount: 2230}}
          - {path: f/shop/create_label, args: {order: mixed, payment: charge-2230}}
          - {path: f/shop/add_points, args: {customer: ada, amount: 2230}}
          - {path: f/shop/send_receipt, args: {to: ada@x.io, total: 2530, tracking: track-mixed}}
      - name: a download on account, without a card
        args: {order_id: download, gift_card: ''}
        expect: {order: download, total: 1100, gift: 0, payment: invoice-1100, tracking: null}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/shop/reserve_stock}
          - {path: f/shop/create_invoice, args: {customer: firm, amount: 1100}}
          - {path: f/shop/add_points, args: {customer: firm, amount: 1100}}
          - {path: f/shop/send_receipt, args: {to: firm@x.io, total: 1100, tracking: null}}
      - name: a parcel overseas, which the card covers
        args: {order_id: overseas, gift_card: GIFT-9000}
        expect: {order: overseas, total: 3740, gift: 3740, payment: null, tracking: track-overseas}
        script_calls_of: *effects
        expect_script_calls:
          - {path: f/shop/quote_world}
          - {path: f/shop/customs_fee}
          - {path: f/shop/reserve_stock}
          - {path: f/shop/redeem_gift_card, args: {amount: 3740}}
          - {path: f/shop/create_label, args: {payment: redemption-3740}}
          - {path: f/shop/send_receipt, args: {total: 3740}}
      - name: the label fails after a card paid for everything
        args: {order_id: unlabelled, gift_card: GIFT-1980}
        expect_error: true
        script_calls_of: [f/shop/charge_card, f/shop/undo_order]
        expect_script_calls: [{path: f/shop/undo_order, args: {reservation: reservation-unlabelled, payment: null, redemption: redemption-1980}}]
      - name: the label fails after an empty card and a charge
        args: {order_id: unlabelled, gift_card: GIFT-0}
        expect_error: true
        script_calls_of: [f/shop/redeem_gift_card, f/shop/undo_order]
        expect_script_calls: [{path: f/shop/undo_order, args: {reservation: reservation-unlabelled, payment: charge-1980, redemption: null}}]
      - name: a risky order is still held
        args: {order_id: risky}
        expect: {ok: true, channel: '#fraud', text: Order risky is on hold}
        script_calls_of: *effects
        expect_script_calls: [{path: f/shop/hold_order, args: {order: risky}}, {path: hub/900101/slack/send_message_to_channel}]
      - {name: and a riskier one, args: {order_id: riskier}, expect: {text: Order riskier is on hold}, subset: true}
      - name: a download after a parcel, on account, and a card that covers part
        args: {order_id: bundle, gift_card: GIFT-301}
        expect: {order: bundle, total: 2750, gift: 301, payment: invoice-2449, tracking: track-bundle}
        script_calls_of: [f/shop/create_label, f/shop/add_points]
        expect_script_calls:
          - {path: f/shop/create_label, args: {payment: invoice-2449}}
          - {path: f/shop/add_points, args: {customer: firm, amount: 2449}}
      - name: the charge fails after a redemption
        args: {order_id: declined, gift_card: GIFT-300}
        expect_error: true
        script_calls_of: [f/shop/undo_order]
        expect_script_calls:
          - {path: f/shop/undo_order, args: {reservation: reservation-declined, payment: null, redemption: redemption-300}}
      - name: the label fails after a redemption and a charge
        args: {order_id: unlabelled, gift_card: GIFT-300}
        expect_error: true
        script_calls_of: [f/shop/undo_order]
        expect_script_calls:
          - {path: f/shop/undo_order, args: {reservation: reservation-unlabelled, payment: charge-1680, redemption: redemption-300}}
      - name: the card is left out
        args: {order_id: overseas}
        expect: {order: overseas, total: 3740, gift: 0, payment: charge-3740, tracking: track-overseas}
