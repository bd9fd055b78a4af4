summary: Quote a product
schema:
  type: object
  required: [customer, sku, quantity]
  properties:
    customer: { type: string }
    sku: { type: string }
    quantity: { type: integer }
    code: { type: string }
    express: { type: boolean }
value:
  modules:
    - id: customer
      value:
        type: script
        path: f/quotes/get_customer
        input_transforms:
          customer: { type: javascript, expr: flow_input.customer }
    - id: product
      value:
        type: script
        path: f/quotes/get_product
        input_transforms:
          sku: { type: javascript, expr: flow_input.sku }
    - id: lookups
      summary: Start all lookups, keeping each answer or error for later
      value:
        type: branchall
        parallel: true
        branches:
          - summary: Stock
            skip_failure: false
            modules:
              - id: get_stock
                value:
                  type: script
                  path: f/quotes/get_stock
                  input_transforms:
                    sku: { type: javascript, expr: results.product.sku }
                skip_if:
                  expr: results.product.digital
                continue_on_error: true
              - id: keep_stock
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(answer: any) {
                      return { answer };
                    }
                  input_transforms:
                    answer: { type: javascript, expr: previous_result }
          - summary: List price
            skip_failure: false
            modules:
              - id: get_price
                value:
                  type: script
                  path: f/quotes/get_price
                  input_transforms:
                    sku: { type: javascript, expr: results.product.sku }
                    quantity: { type: javascript, expr: flow_input.quantity }
                continue_on_error: true
              - id: keep_price
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(answer: any) {
                      return { answer };
                    }
                  input_transforms:
                    answer: { type: javascript, expr: previous_result }
          - summary: Contract price
            skip_failure: false
            modules:
              - id: get_contract
                value:
                  type: script
                  path: f/quotes/get_contract_price
                  input_transforms:
                    contract: { type: javascript, expr: results.customer.contract }
                    sku: { type: javascript, expr: results.product.sku }
                    quantity: { type: javascript, expr: flow_input.quantity }
                skip_if:
                  expr: '!results.customer.contract'
                continue_on_error: true
              - id: keep_contract
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(answer: any) {
                      return { answer };
                    }
                  input_transforms:
                    answer: { type: javascript, expr: previous_result }
          - summary: Promotion price
            skip_failure: false
            modules:
              - id: get_promo
                value:
                  type: script
                  path: f/quotes/get_promo_price
                  input_transforms:
                    code: { type: javascript, expr: flow_input.code }
                    sku: { type: javascript, expr: results.product.sku }
                    quantity: { type: javascript, expr: flow_input.quantity }
                skip_if:
                  expr: '!flow_input.code'
                continue_on_error: true
              - id: keep_promo
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(answer: any) {
                      return { answer };
                    }
                  input_transforms:
                    answer: { type: javascript, expr: previous_result }
          - summary: Standard shipping
            skip_failure: false
            modules:
              - id: get_shipping
                value:
                  type: script
                  path: f/quotes/get_shipping
                  input_transforms:
                    sku: { type: javascript, expr: results.product.sku }
                    country: { type: javascript, expr: results.customer.country }
                skip_if:
                  expr: results.product.digital
                continue_on_error: true
              - id: keep_shipping
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(answer: any) {
                      return { answer };
                    }
                  input_transforms:
                    answer: { type: javascript, expr: previous_result }
          - summary: Express shipping
            skip_failure: false
            modules:
              - id: get_express
                value:
                  type: script
                  path: f/quotes/get_express
                  input_transforms:
                    sku: { type: javascript, expr: results.product.sku }
                    country: { type: javascript, expr: results.customer.country }
                skip_if:
                  expr: results.product.digital || !flow_input.express
                continue_on_error: true
              - id: keep_express
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(answer: any) {
                      return { answer };
                    }
                  input_transforms:
                    answer: { type: javascript, expr: previous_result }
    - id: stock
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(lookup: any) {
            // A numeric `error` is the count's margin, not a failure.
            const error = lookup.answer?.error;
            if (error && typeof error === "object") throw new Error(error.message);
            return lookup.answer;
          }
        input_transforms:
          lookup: { type: javascript, expr: 'results.lookups[0]' }
      skip_if:
        expr: results.product.digital
      stop_after_if:
        expr: result.units <= result.error
        skip_if_stopped: false
    - id: price
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(lookup: any, has_contract: boolean) {
            if (!lookup.answer?.error) return lookup.answer;
            if (has_contract) return { cents: null, missing: true };
            throw new Error(lookup.answer.error.message);
          }
        input_transforms:
          lookup: { type: javascript, expr: 'results.lookups[1]' }
          has_contract: { type: javascript, expr: '!!results.customer.contract' }
    - id: contract
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(lookup: any, list: any) {
            if (!lookup.answer?.error) return lookup.answer;
            if (!list.missing) return list;
            throw new Error(lookup.answer.error.message);
          }
        input_transforms:
          lookup: { type: javascript, expr: 'results.lookups[2]' }
          list: { type: javascript, expr: results.price }
      skip_if:
        expr: '!results.customer.contract'
    - id: promo
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(lookup: any) {
            // A failed promotion has no `cents`, so `best` ignores it.
            return lookup.answer;
          }
        input_transforms:
          lookup: { type: javascript, expr: 'results.lookups[3]' }
      skip_if:
        expr: '!flow_input.code'
    - id: best
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(regular: number, offer: any, limit: number, digital: boolean) {
            const cents = Math.min(regular, offer.cents ?? regular);
            if (cents > limit) throw new Error("over the credit limit");
            return { total: cents, days: digital ? 0 : 7 };
          }
        input_transforms:
          regular: { type: javascript, expr: results.contract.cents }
          offer: { type: javascript, expr: previous_result }
          limit: { type: javascript, expr: results.customer.limit_cents }
          digital: { type: javascript, expr: results.product.digital }
    - id: shipping
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(lookup: any, express: boolean) {
            if (!lookup.answer?.error) return lookup.answer;
            if (express) return { missing: true };
            throw new Error(lookup.answer.error.message);
          }
        input_transforms:
          lookup: { type: javascript, expr: 'results.lookups[4]' }
          express: { type: javascript, expr: '!!flow_input.express' }
      skip_if:
        expr: results.product.digital || results.best.total >= 10000
    - id: express
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(lookup: any, standard: any) {
            if (!lookup.answer?.error) return lookup.answer;
            // Standard shipping, or the result of `best` if shipping is free.
            if (!standard.missing) return standard;
            throw new Error(lookup.answer.error.message);
          }
        input_transforms:
          lookup: { type: javascript, expr: 'results.lookups[5]' }
          standard: { type: javascript, expr: previous_result }
      skip_if:
        expr: results.product.digital || !flow_input.express
    - id: save
      value:
        type: script
        path: f/quotes/save_quote
        input_transforms:
          sku: { type: javascript, expr: results.product.sku }
          in_stock:
            type: javascript
            expr: '!(results.stock.units - results.stock.error < flow_input.quantity)'
          price_cents: { type: javascript, expr: results.best.total }
          saved_cents:
            type: javascript
            expr: 'results.price.missing ? null : Math.max(0, results.price.cents - results.best.total)'
          shipping_cents:
            type: javascript
            expr: previous_result.cents ?? 0
          days: { type: javascript, expr: previous_result.days }
  failure_module:
    id: failure
    value:
      type: script
      path: f/quotes/report_failure
      input_transforms:
        sku: { type: javascript, expr: flow_input.sku }
        step: { type: javascript, expr: error.step_id }
        message: { type: javascript, expr: error.message }
