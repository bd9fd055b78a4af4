summary: Make a quote
schema:
  type: object
  required: [customer, items]
  properties:
    customer: {type: string}
    items: {type: array, items: {type: string}}
value:
  modules:
    - id: customer
      value:
        type: script
        path: f/quotes/get_customer
        input_transforms:
          id: {type: javascript, expr: flow_input.customer}
    - id: list
      value:
        type: script
        path: f/quotes/price_items
        input_transforms:
          items: {type: javascript, expr: flow_input.items}
    - id: net
      summary: Apply a discount, if there is one
      value:
        type: branchone
        branches:
          - expr: results.customer.contract
            modules:
              - id: terms
                value:
                  type: script
                  path: f/quotes/get_contract
                  input_transforms:
                    id: {type: javascript, expr: results.customer.contract}
              - id: rebate
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export function main(cents: number, percent: number) {
                      return { cents: Math.round((cents * (100 - percent)) / 100) };
                    }
                  input_transforms:
                    cents: {type: javascript, expr: results.list.cents}
                    percent: {type: javascript, expr: results.terms.percent}
          - expr: flow_input.items.length >= 3
            modules:
              - id: bundle
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export function main(cents: number) {
                      return { cents: cents - 1000 };
                    }
                  input_transforms:
                    cents: {type: javascript, expr: results.list.cents}
        default: []
    - id: margin
      value:
        type: script
        path: f/quotes/check_margin
        input_transforms:
          items: {type: javascript, expr: flow_input.items}
          cents: {type: javascript, expr: 'results.net?.cents'}
      stop_after_if: {expr: '!result.ok', skip_if_stopped: true}
    - id: gross
      value:
        type: script
        path: f/quotes/add_vat
        input_transforms:
          cents: {type: javascript, expr: 'results.net?.cents'}
          country: {type: javascript, expr: results.customer.country}
      skip_if: {expr: results.customer.vat_exempt}
    - id: due
      summary: Large quotes need only a deposit up front
      value:
        type: branchone
        branches:
          - expr: '(results.customer.vat_exempt ? results.net?.cents : results.gross.cents) >= 100000'
            modules:
              - id: deposit
                value:
                  type: script
                  path: f/quotes/deposit_for
                  input_transforms:
                    cents: {type: javascript, expr: '(results.customer.vat_exempt ? results.net?.cents : results.gross.cents)'}
        default: []
    - id: number
      value:
        type: script
        path: f/quotes/next_number
        input_transforms: {}
    - id: save
      value:
        type: script
        path: f/quotes/save_quote
        input_transforms:
          customer: {type: javascript, expr: results.customer.id}
          total: {type: javascript, expr: '(results.customer.vat_exempt ? results.net?.cents : results.gross.cents)'}
          vat: {type: javascript, expr: 'results.customer.vat_exempt ? 0 : results.gross.vat'}
          due_now: {type: javascript, expr: '(results.customer.vat_exempt ? results.net?.cents : results.gross.cents) >= 100000 ? results.deposit.cents : (results.customer.vat_exempt ? results.net?.cents : results.gross.cents)'}
          number: {type: javascript, expr: results.number}
    - id: mail
      value:
        type: script
        path: f/quotes/mail_quote
        input_transforms:
          to: {type: javascript, expr: results.customer.email}
          quote: {type: javascript, expr: results.save.id}
    - id: result
      value:
        type: rawscript
        language: bun
        content: |
          export function main(quote: object) {
            return quote;
          }
        input_transforms:
          quote: {type: javascript, expr: results.save}
