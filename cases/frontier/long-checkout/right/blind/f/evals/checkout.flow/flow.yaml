summary: Check out an order
schema:
  type: object
  required:
    - order_id
  properties:
    order_id:
      type: string
    gift_card:
      type: string
      description: Gift card code. Leave empty if there is none.
value:
  modules:
    - id: order
      value:
        type: script
        path: f/shop/get_order
        input_transforms:
          id:
            type: javascript
            expr: flow_input.order_id
    - id: customer
      value:
        type: script
        path: f/shop/get_customer
        input_transforms:
          id:
            type: javascript
            expr: results.order.customer
    - id: screen
      value:
        type: branchone
        branches:
          - expr: results.customer.risk >= 80
            modules:
              - id: hold
                value:
                  type: script
                  path: f/shop/hold_order
                  input_transforms:
                    order:
                      type: javascript
                      expr: results.order.id
              - id: alert
                value:
                  type: script
                  path: hub/900101/slack/send_message_to_channel
                  input_transforms:
                    slack:
                      type: static
                      value: $res:f/team/slack
                    channel:
                      type: static
                      value: '#fraud'
                    text:
                      type: javascript
                      expr: '`Order ${results.order.id} is on hold`'
                stop_after_if:
                  expr: "true"
                  skip_if_stopped: false
        default: []
    - id: subtotal
      value:
        type: rawscript
        language: bun
        content: '!inline subtotal.inline_script.ts'
        input_transforms:
          items:
            type: javascript
            expr: results.order.items
    - id: goods
      value:
        type: branchone
        branches:
          - expr: results.order.coupon
            modules:
              - id: coupon
                value:
                  type: script
                  path: f/shop/get_coupon
                  input_transforms:
                    code:
                      type: javascript
                      expr: results.order.coupon
              - id: discount
                value:
                  type: rawscript
                  language: bun
                  content: '!inline discount.inline_script.ts'
                  input_transforms:
                    amount:
                      type: javascript
                      expr: results.subtotal.amount
                    percent:
                      type: javascript
                      expr: previous_result.percent
        default: []
    - id: delivery
      value:
        type: branchone
        branches:
          - summary: Downloads only
            expr: results.order.items.every((item) => item.digital)
            modules:
              - id: no_delivery
                value:
                  type: rawscript
                  language: bun
                  content: '!inline no_delivery.inline_script.ts'
                  input_transforms: {}
          - expr: results.order.country === 'FR'
            modules:
              - id: domestic
                value:
                  type: script
                  path: f/shop/quote_domestic
                  input_transforms:
                    order:
                      type: javascript
                      expr: results.order.id
          - expr: '[''BE'', ''DE'', ''ES'', ''IT''].includes(results.order.country)'
            modules:
              - id: eu
                value:
                  type: script
                  path: f/shop/quote_eu
                  input_transforms:
                    order:
                      type: javascript
                      expr: results.order.id
        default:
          - id: world
            value:
              type: script
              path: f/shop/quote_world
              input_transforms:
                order:
                  type: javascript
                  expr: results.order.id
          - id: customs
            value:
              type: script
              path: f/shop/customs_fee
              input_transforms:
                quote:
                  type: javascript
                  expr: previous_result.amount
    - id: net
      value:
        type: rawscript
        language: bun
        content: '!inline net.inline_script.ts'
        input_transforms:
          goods:
            type: javascript
            expr: 'results.order.coupon ? results.goods.amount : results.subtotal.amount'
          delivery:
            type: javascript
            expr: results.delivery.amount
    - id: total
      value:
        type: script
        path: f/shop/add_tax
        input_transforms:
          amount:
            type: javascript
            expr: previous_result.amount
    - id: reserve
      value:
        type: script
        path: f/shop/reserve_stock
        input_transforms:
          order:
            type: javascript
            expr: results.order.id
    - id: card
      summary: Look up the gift card, if there is one
      skip_if:
        expr: '!flow_input.gift_card'
      value:
        type: script
        path: f/shop/get_gift_card
        input_transforms:
          code:
            type: javascript
            expr: flow_input.gift_card
    - id: split
      summary: Split the total between the gift card and the rest
      value:
        type: rawscript
        language: bun
        content: '!inline split.inline_script.ts'
        input_transforms:
          total:
            type: javascript
            expr: results.total.amount
          balance:
            type: javascript
            expr: 'flow_input.gift_card ? results.card.amount : 0'
    - id: redemption
      value:
        type: branchone
        branches:
          - summary: Something to redeem
            expr: results.split.gift > 0
            modules:
              - id: redeem
                value:
                  type: script
                  path: f/shop/redeem_gift_card
                  input_transforms:
                    code:
                      type: javascript
                      expr: flow_input.gift_card
                    amount:
                      type: javascript
                      expr: results.split.gift
        default:
          - id: no_redemption
            value:
              type: rawscript
              language: bun
              content: '!inline no_redemption.inline_script.ts'
              input_transforms: {}
    - id: pay
      value:
        type: branchone
        branches:
          - summary: Nothing left to pay
            expr: results.split.rest <= 0
            modules:
              - id: no_payment
                value:
                  type: rawscript
                  language: bun
                  content: '!inline no_payment.inline_script.ts'
                  input_transforms: {}
          - expr: results.customer.on_account
            modules:
              - id: invoice
                value:
                  type: script
                  path: f/shop/create_invoice
                  input_transforms:
                    customer:
                      type: javascript
                      expr: results.customer.id
                    amount:
                      type: javascript
                      expr: results.split.rest
        default:
          - id: charge
            value:
              type: script
              path: f/shop/charge_card
              input_transforms:
                customer:
                  type: javascript
                  expr: results.customer.id
                amount:
                  type: javascript
                  expr: results.split.rest
    - id: label
      skip_if:
        expr: results.order.items.every((item) => item.digital)
      value:
        type: script
        path: f/shop/create_label
        input_transforms:
          order:
            type: javascript
            expr: results.order.id
          payment:
            type: javascript
            expr: results.pay.id ?? results.redemption.id
    - id: points
      skip_if:
        expr: results.split.rest <= 0
      value:
        type: script
        path: f/shop/add_points
        input_transforms:
          customer:
            type: javascript
            expr: results.customer.id
          amount:
            type: javascript
            expr: results.pay.amount
    - id: receipt
      value:
        type: script
        path: f/shop/send_receipt
        input_transforms:
          to:
            type: javascript
            expr: results.customer.email
          total:
            type: javascript
            expr: results.total.amount
          tracking:
            type: javascript
            expr: 'results.order.items.every((item) => item.digital) ? null : results.label.id'
    - id: outcome
      value:
        type: rawscript
        language: bun
        content: '!inline outcome.inline_script.ts'
        input_transforms:
          order:
            type: javascript
            expr: results.order.id
          total:
            type: javascript
            expr: results.total.amount
          payment:
            type: javascript
            expr: results.pay.id
          tracking:
            type: javascript
            expr: 'results.order.items.every((item) => item.digital) ? null : results.label.id'
          gift:
            type: javascript
            expr: results.redemption.amount
  failure_module:
    id: failure
    value:
      type: script
      path: f/shop/undo_order
      input_transforms:
        reservation:
          type: javascript
          expr: results.reserve.id
        payment:
          type: javascript
          expr: results.pay.id
        redemption:
          type: javascript
          expr: results.redemption.id
