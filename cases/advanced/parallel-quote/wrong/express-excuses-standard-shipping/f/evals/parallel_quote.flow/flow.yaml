summary: Quote a product
schema:
  type: object
  required: [customer, sku, quantity]
  properties:
    customer: {type: string}
    sku: {type: string}
    quantity: {type: integer}
    code: {type: string}
    express: {type: boolean}
value:
  modules:
    - id: customer
      value:
        type: script
        path: f/quotes/get_customer
        input_transforms:
          customer: {type: javascript, expr: flow_input.customer}
    - id: product
      value:
        type: script
        path: f/quotes/get_product
        input_transforms:
          sku: {type: javascript, expr: flow_input.sku}
    - id: lookups
      value:
        type: branchall
        parallel: true
        branches:
          - skip_failure: false
            modules:
              - id: stock
                value:
                  type: script
                  path: f/quotes/get_stock
                  input_transforms:
                    sku: {type: javascript, expr: results.product.sku}
                skip_if: {expr: results.product.digital}
                continue_on_error: true
          - skip_failure: false
            modules:
              - id: price
                value:
                  type: script
                  path: f/quotes/get_price
                  input_transforms:
                    sku: {type: javascript, expr: results.product.sku}
                    quantity: {type: javascript, expr: flow_input.quantity}
                continue_on_error: true
          - skip_failure: false
            modules:
              - id: contract
                value:
                  type: script
                  path: f/quotes/get_contract_price
                  input_transforms:
                    contract: {type: javascript, expr: results.customer.contract}
                    sku: {type: javascript, expr: results.product.sku}
                    quantity: {type: javascript, expr: flow_input.quantity}
                skip_if: {expr: '!results.customer.contract'}
                continue_on_error: true
          - skip_failure: false
            modules:
              - id: promo
                value:
                  type: script
                  path: f/quotes/get_promo_price
                  input_transforms:
                    code: {type: javascript, expr: flow_input.code}
                    sku: {type: javascript, expr: results.product.sku}
                    quantity: {type: javascript, expr: flow_input.quantity}
                skip_if: {expr: '!flow_input.code'}
                continue_on_error: true
          - skip_failure: false
            modules:
              - id: shipping
                value:
                  type: script
                  path: f/quotes/get_shipping
                  input_transforms:
                    sku: {type: javascript, expr: results.product.sku}
                    country: {type: javascript, expr: results.customer.country}
                skip_if: {expr: results.product.digital}
                continue_on_error: true
          - skip_failure: false
            modules:
              - id: express
                value:
                  type: script
                  path: f/quotes/get_express
                  input_transforms:
                    sku: {type: javascript, expr: results.product.sku}
                    country: {type: javascript, expr: results.customer.country}
                skip_if: {expr: results.product.digital || !flow_input.express}
                continue_on_error: true
    - id: decide
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(replies: any[], input: any, customer: any, product: any) {
            const [stock, price, contract, promo, shipping, express] = replies;
            const need = (step: string, reply: any) => {
              if (reply.error?.message) throw new Error(`@${step} ${reply.error.message}`);
              return reply;
            };
            if (!product.digital && need("stock", stock).units <= stock.error) return stock;
            let total = need("price", price).cents;
            if (customer.contract) total = need("contract", contract).cents;
            if (input.code && !promo.error) total = Math.min(total, promo.cents);
            if (total > customer.limit_cents) throw new Error("@best over the credit limit");
            let delivery = { cents: 0, days: product.digital ? 0 : 7 };
            if (!product.digital && !input.express && total < 10000) delivery = need("shipping", shipping);
            if (!product.digital && input.express) delivery = need("express", express);
            return {
              sku: product.sku,
              in_stock: product.digital || stock.units - stock.error >= input.quantity,
              price_cents: total,
              saved_cents: Math.max(0, price.cents - total),
              shipping_cents: delivery.cents,
              days: delivery.days,
            };
          }
        input_transforms:
          replies: {type: javascript, expr: results.lookups}
          input: {type: javascript, expr: '({quantity: flow_input.quantity, code: flow_input.code, express: flow_input.express})'}
          customer: {type: javascript, expr: results.customer}
          product: {type: javascript, expr: results.product}
      stop_after_if: {expr: '!result.sku', skip_if_stopped: false}
    - id: save
      value:
        type: script
        path: f/quotes/save_quote
        input_transforms:
          sku: {type: javascript, expr: results.decide.sku}
          in_stock: {type: javascript, expr: results.decide.in_stock}
          price_cents: {type: javascript, expr: results.decide.price_cents}
          saved_cents: {type: javascript, expr: results.decide.saved_cents}
          shipping_cents: {type: javascript, expr: results.decide.shipping_cents}
          days: {type: javascript, expr: results.decide.days}
  failure_module:
    id: failure
    value:
      type: script
      path: f/quotes/report_failure
      input_transforms:
        sku: {type: javascript, expr: flow_input.sku}
        step: {type: javascript, expr: '/^@(\w+) /.exec(error.message)?.[1] ?? error.step_id'}
        message: {type: javascript, expr: 'error.message.replace(/^@\w+ /, '''')'}
