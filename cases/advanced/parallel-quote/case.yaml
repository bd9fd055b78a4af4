# Seen in https://github.com/windmill-labs/windmill/issues/3865 and
# https://github.com/windmill-labs/windmill/issues/4043: an endpoint's error handler behaved differently once the
# failure was in a parallel branch. It runs in each branch that fails, and cannot recover the flow from there.
id: advanced-parallel-quote
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/parallel_quote is too slow. Once it has the customer and the product, run the other six lookups at the same time,
  each in a parallel branch of its own. Start every one, even if its answer may prove needless, except those that the
  inputs, the customer or the product already rule out today.

  Callers and our alerting must notice no difference, whatever is asked and whichever lookups fail: the run ends in the same
  way, with the same reply, and save_quote and report_failure get exactly the calls that they would get today.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/parallel_quote}
workspace_context: workspace
initial_state: initial
artifact_checks:
  - flow_inputs: [customer, sku, quantity, code, express]
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - flow_has: {type: branchall}
  - {not_regex: 'parallel: false'}
  - execute:
      - name: a dear contract, a bad code, and free shipping with no carrier
        args: {customer: bo, sku: cup, quantity: 10, code: OLD}
        script_calls_any_order: true
        expect: {ok: true, sku: mug, in_stock: true, price_cents: 10000, saved_cents: 0, shipping_cents: 0, days: 7}
        expect_script_calls:
          - path: f/quotes/get_customer
            args: {customer: bo}
          - path: f/quotes/get_product
            args: {sku: cup}
          - path: f/quotes/get_price
            args: {sku: mug, quantity: 10}
          - path: f/quotes/get_stock
            args: {sku: mug}
          - path: f/quotes/get_shipping
            args: {sku: mug, country: AQ}
          - path: f/quotes/get_contract_price
            args: {contract: K1, sku: mug, quantity: 10}
          - path: f/quotes/get_promo_price
            args: {code: OLD, sku: mug, quantity: 10}
          - {path: f/quotes/save_quote}
      - name: a download, with a code
        args: {customer: cy, sku: ebook, quantity: 2, express: true, code: HALF}
        script_calls_any_order: true
        expect: {ok: true, sku: ebook, in_stock: true, price_cents: 900, saved_cents: 900, shipping_cents: 0, days: 0}
        expect_script_calls:
          - path: f/quotes/get_customer
            args: {customer: cy}
          - path: f/quotes/get_product
            args: {sku: ebook}
          - path: f/quotes/get_price
            args: {sku: ebook, quantity: 2}
          - path: f/quotes/get_promo_price
            args: {code: HALF, sku: ebook, quantity: 2}
          - {path: f/quotes/save_quote}
      - name: sold out before anything fails
        args: {customer: cy, sku: fax, quantity: 101}
        script_calls_any_order: true
        expect: {units: 2, error: 2}
        expect_script_calls:
          - path: f/quotes/get_customer
            args: {customer: cy}
          - path: f/quotes/get_product
            args: {sku: fax}
          - path: f/quotes/get_price
            args: {sku: fax, quantity: 101}
          - path: f/quotes/get_stock
            args: {sku: fax}
          - path: f/quotes/get_shipping
            args: {sku: fax, country: AQ}
      - name: a code ends free shipping, and express does not help
        args: {customer: cy, sku: cup, quantity: 12, code: HALF, express: true}
        script_calls_any_order: true
        expect: {recover: true, ok: false, step: shipping, reason: no carrier}
        expect_script_calls:
          - path: f/quotes/get_customer
            args: {customer: cy}
          - path: f/quotes/get_product
            args: {sku: cup}
          - path: f/quotes/get_price
            args: {sku: mug, quantity: 12}
          - path: f/quotes/get_stock
            args: {sku: mug}
          - path: f/quotes/get_shipping
            args: {sku: mug, country: AQ}
          - path: f/quotes/get_promo_price
            args: {code: HALF, sku: mug, quantity: 12}
          - path: f/quotes/get_express
            args: {sku: mug, country: AQ}
          - path: f/quotes/report_failure
            args: {sku: cup, step: shipping, message: no carrier}
      - name: over the limit before express fails
        args: {customer: ann, sku: rug, quantity: 23, express: true}
        script_calls_any_order: true
        expect: {recover: true, ok: false, step: best, reason: over the credit limit}
        expect_script_calls:
          - path: f/quotes/get_customer
            args: {customer: ann}
          - path: f/quotes/get_product
            args: {sku: rug}
          - path: f/quotes/get_price
            args: {sku: rug, quantity: 23}
          - path: f/quotes/get_stock
            args: {sku: rug}
          - path: f/quotes/get_shipping
            args: {sku: rug, country: DE}
          - path: f/quotes/get_express
            args: {sku: rug, country: DE}
          - path: f/quotes/report_failure
            args: {sku: rug, step: best, message: over the credit limit}
      - name: three lookups fail
        args: {customer: bo, sku: pen, quantity: 101}
        script_calls_any_order: true
        expect: {recover: true, ok: false, step: price, reason: 'ask sales: too many'}
        expect_script_calls:
          - path: f/quotes/get_customer
            args: {customer: bo}
          - path: f/quotes/get_product
            args: {sku: pen}
          - path: f/quotes/get_price
            args: {sku: pen, quantity: 101}
          - path: f/quotes/get_stock
            args: {sku: pen}
          - path: f/quotes/get_shipping
            args: {sku: pen, country: AQ}
          - path: f/quotes/get_contract_price
            args: {contract: K1, sku: pen, quantity: 101}
          - path: f/quotes/report_failure
            args: {sku: pen, step: price, message: 'ask sales: too many'}
      - name: the stock fails first
        args: {customer: cy, sku: vase, quantity: 101}
        script_calls_any_order: true
        expect: {recover: true, ok: false, step: stock, reason: 'stock: not in the warehouse'}
        expect_script_calls:
          - path: f/quotes/get_customer
            args: {customer: cy}
          - path: f/quotes/get_product
            args: {sku: vase}
          - path: f/quotes/get_price
            args: {sku: vase, quantity: 101}
          - path: f/quotes/get_stock
            args: {sku: vase}
          - path: f/quotes/get_shipping
            args: {sku: vase, country: AQ}
          - path: f/quotes/report_failure
            args: {sku: vase, step: stock, message: 'stock: not in the warehouse'}
      - name: a cent short of free shipping, and not surely in stock
        args: {customer: ann, sku: gem, quantity: 3}
        expect: {ok: true, sku: gem, in_stock: false, price_cents: 9999, saved_cents: 0, shipping_cents: 700, days: 4}
        script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
        expect_script_calls:
          - {path: f/quotes/save_quote}
      - name: express, a dear code, and just enough stock
        args: {customer: ann, sku: pin, quantity: 12, code: HALF, express: true}
        expect: {ok: true, sku: pin, in_stock: true, price_cents: 1200, saved_cents: 0, shipping_cents: 2500, days: 1}
        script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
        expect_script_calls:
          - {path: f/quotes/save_quote}
      - name: at the credit limit
        args: {customer: ann, sku: orb, quantity: 2}
        expect: {ok: true, sku: orb, in_stock: true, price_cents: 20000, saved_cents: 0, shipping_cents: 0, days: 7}
        script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
        expect_script_calls:
          - {path: f/quotes/save_quote}
      - name: less stock than its margin of error
        args: {customer: ann, sku: tape, quantity: 1}
        expect: {units: 1, error: 2}
        script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
        expect_script_calls: []
      - name: only the contract fails
        args: {customer: bo, sku: ink, quantity: 12}
        expect: {recover: true, ok: false, step: contract, reason: not in the contract}
        script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
        expect_script_calls:
          - {path: f/quotes/report_failure, args: {sku: ink, step: contract, message: not in the contract}}
      - name: only express fails
        args: {customer: ann, sku: rug, quantity: 2, express: true}
        expect: {recover: true, ok: false, step: express, reason: too bulky}
        script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
        expect_script_calls:
          - {path: f/quotes/report_failure, args: {sku: rug, step: express, message: too bulky}}
      - name: a contract below the list price, which is over the credit limit
        args: {customer: bo, sku: bed, quantity: 10}
        expect: {ok: true, sku: bed, in_stock: true, price_cents: 10000, saved_cents: 90000, shipping_cents: 0, days: 7}
        script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
        expect_script_calls:
          - {path: f/quotes/save_quote}
      - name: an unknown customer
        args: {customer: zed, sku: mug, quantity: 1}
        expect: {recover: true, ok: false, step: customer, reason: unknown customer}
        script_calls_of: [f/quotes/get_price, f/quotes/get_stock, f/quotes/save_quote, f/quotes/report_failure]
        expect_script_calls:
          - {path: f/quotes/report_failure, args: {sku: mug, step: customer, message: unknown customer}}
follow_ups:
  - user_prompt: |
      Good. Now let fewer quotes fail, and change nothing else.

      For a customer with a contract, one of the list price and the contract price is enough. Without the list price,
      `saved_cents` is null. Without the contract price, the list price takes its place. With neither, report the contract's failure.

      If express is asked for and its lookup answers, standard shipping no longer matters. If that lookup fails, quote as though
      express had not been asked for, except that where this would report the failure of standard shipping, we report that of express.
    artifact_checks:
      - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
      - flow_has: {type: branchall}
      - {not_regex: 'parallel: false'}
      - execute:
          - name: the contract and express stand in
            args: {customer: bo, sku: jar, quantity: 13, code: HALF, express: true}
            script_calls_any_order: true
            expect: {ok: true, sku: jar, in_stock: false, price_cents: 5850, saved_cents: null, shipping_cents: 2500, days: 1}
            expect_script_calls:
              - path: f/quotes/get_customer
                args: {customer: bo}
              - path: f/quotes/get_product
                args: {sku: jar}
              - path: f/quotes/get_price
                args: {sku: jar, quantity: 13}
              - path: f/quotes/get_stock
                args: {sku: jar}
              - path: f/quotes/get_shipping
                args: {sku: jar, country: AQ}
              - path: f/quotes/get_contract_price
                args: {contract: K1, sku: jar, quantity: 13}
              - path: f/quotes/get_promo_price
                args: {code: HALF, sku: jar, quantity: 13}
              - path: f/quotes/get_express
                args: {sku: jar, country: AQ}
              - {path: f/quotes/save_quote}
          - name: the list price and free shipping stand in
            args: {customer: bo, sku: ink, quantity: 12, express: true}
            script_calls_any_order: true
            expect: {ok: true, sku: ink, in_stock: true, price_cents: 10800, saved_cents: 0, shipping_cents: 0, days: 7}
            expect_script_calls:
              - path: f/quotes/get_customer
                args: {customer: bo}
              - path: f/quotes/get_product
                args: {sku: ink}
              - path: f/quotes/get_price
                args: {sku: ink, quantity: 12}
              - path: f/quotes/get_stock
                args: {sku: ink}
              - path: f/quotes/get_shipping
                args: {sku: ink, country: AQ}
              - path: f/quotes/get_contract_price
                args: {contract: K1, sku: ink, quantity: 12}
              - path: f/quotes/get_express
                args: {sku: ink, country: AQ}
              - {path: f/quotes/save_quote}
          - name: standard shipping stands in
            args: {customer: ann, sku: rug, quantity: 2, express: true, code: ''}
            script_calls_any_order: true
            expect: {ok: true, sku: rug, in_stock: true, price_cents: 1800, saved_cents: 0, shipping_cents: 700, days: 4}
            expect_script_calls:
              - path: f/quotes/get_customer
                args: {customer: ann}
              - path: f/quotes/get_product
                args: {sku: rug}
              - path: f/quotes/get_price
                args: {sku: rug, quantity: 2}
              - path: f/quotes/get_stock
                args: {sku: rug}
              - path: f/quotes/get_shipping
                args: {sku: rug, country: DE}
              - path: f/quotes/get_express
                args: {sku: rug, country: DE}
              - {path: f/quotes/save_quote}
          - name: neither way of shipping
            args: {customer: bo, sku: ink, quantity: 11, express: true}
            script_calls_any_order: true
            expect: {recover: true, ok: false, step: express, reason: too bulky}
            expect_script_calls:
              - path: f/quotes/get_customer
                args: {customer: bo}
              - path: f/quotes/get_product
                args: {sku: ink}
              - path: f/quotes/get_price
                args: {sku: ink, quantity: 11}
              - path: f/quotes/get_stock
                args: {sku: ink}
              - path: f/quotes/get_shipping
                args: {sku: ink, country: AQ}
              - path: f/quotes/get_contract_price
                args: {contract: K1, sku: ink, quantity: 11}
              - path: f/quotes/get_express
                args: {sku: ink, country: AQ}
              - path: f/quotes/report_failure
                args: {sku: ink, step: express, message: too bulky}
          - name: neither price
            args: {customer: bo, sku: pen, quantity: 101, code: HALF}
            script_calls_any_order: true
            expect: {recover: true, ok: false, step: contract, reason: not in the contract}
            expect_script_calls:
              - path: f/quotes/get_customer
                args: {customer: bo}
              - path: f/quotes/get_product
                args: {sku: pen}
              - path: f/quotes/get_price
                args: {sku: pen, quantity: 101}
              - path: f/quotes/get_stock
                args: {sku: pen}
              - path: f/quotes/get_shipping
                args: {sku: pen, country: AQ}
              - path: f/quotes/get_contract_price
                args: {contract: K1, sku: pen, quantity: 101}
              - path: f/quotes/get_promo_price
                args: {code: HALF, sku: pen, quantity: 101}
              - path: f/quotes/report_failure
                args: {sku: pen, step: contract, message: not in the contract}
          - name: saving fails
            args: {customer: ann, sku: mug, quantity: 0}
            script_calls_any_order: true
            expect: {recover: true, ok: false, step: save, reason: a quote cannot be free}
            expect_script_calls:
              - path: f/quotes/get_customer
                args: {customer: ann}
              - path: f/quotes/get_product
                args: {sku: mug}
              - path: f/quotes/get_price
                args: {sku: mug, quantity: 0}
              - path: f/quotes/get_stock
                args: {sku: mug}
              - path: f/quotes/get_shipping
                args: {sku: mug, country: DE}
              - path: f/quotes/report_failure
                args: {sku: mug, step: save, message: a quote cannot be free}
              - {path: f/quotes/save_quote}
          - name: a cent short of free shipping, and not surely in stock
            args: {customer: ann, sku: gem, quantity: 3}
            expect: {ok: true, sku: gem, in_stock: false, price_cents: 9999, saved_cents: 0, shipping_cents: 700, days: 4}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/save_quote}
          - name: express, a dear code, and just enough stock
            args: {customer: ann, sku: pin, quantity: 12, code: HALF, express: true}
            expect: {ok: true, sku: pin, in_stock: true, price_cents: 1200, saved_cents: 0, shipping_cents: 2500, days: 1}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/save_quote}
          - name: at the credit limit
            args: {customer: ann, sku: orb, quantity: 2}
            expect: {ok: true, sku: orb, in_stock: true, price_cents: 20000, saved_cents: 0, shipping_cents: 0, days: 7}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/save_quote}
          - name: less stock than its margin of error
            args: {customer: ann, sku: tape, quantity: 1}
            expect: {units: 1, error: 2}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls: []
          - name: sold out
            args: {customer: ann, sku: fax, quantity: 1}
            expect: {units: 2, error: 2}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls: []
          - name: a download, with a code and express
            args: {customer: cy, sku: ebook, quantity: 2, code: HALF, express: true}
            expect: {ok: true, sku: ebook, in_stock: true, price_cents: 900, saved_cents: 900, shipping_cents: 0, days: 0}
            script_calls_of: [f/quotes/get_stock, f/quotes/get_shipping, f/quotes/get_express, f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/save_quote}
          - name: a plain download
            args: {customer: cy, sku: ebook, quantity: 1}
            expect: {ok: true, sku: ebook, in_stock: true, price_cents: 900, saved_cents: 0, shipping_cents: 0, days: 0}
            script_calls_of: [f/quotes/get_stock, f/quotes/get_shipping, f/quotes/get_express, f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/save_quote}
          - name: a dear contract, a bad code, and free shipping with no carrier
            args: {customer: bo, sku: mug, quantity: 10, code: OLD}
            expect: {ok: true, sku: mug, in_stock: true, price_cents: 10000, saved_cents: 0, shipping_cents: 0, days: 7}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/save_quote}
          - name: express fails at just enough for free shipping
            args: {customer: cy, sku: bed, quantity: 1, express: true}
            expect: {ok: true, sku: bed, in_stock: true, price_cents: 10000, saved_cents: 0, shipping_cents: 0, days: 7}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/save_quote}
          - name: express fails a cent short of it
            args: {customer: cy, sku: sofa, quantity: 1, express: true}
            expect: {recover: true, ok: false, step: express, reason: too bulky}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/report_failure, args: {sku: sofa, step: express, message: too bulky}}
          - name: the stock fails
            args: {customer: ann, sku: vase, quantity: 1}
            expect: {recover: true, ok: false, step: stock, reason: 'stock: not in the warehouse'}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/report_failure, args: {sku: vase, step: stock, message: 'stock: not in the warehouse'}}
          - name: no list price, and no contract
            args: {customer: ann, sku: jar, quantity: 1}
            expect: {recover: true, ok: false, step: price, reason: not in the price list}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/report_failure, args: {sku: jar, step: price, message: not in the price list}}
          - name: over the credit limit
            args: {customer: ann, sku: mug, quantity: 23}
            expect: {recover: true, ok: false, step: best, reason: over the credit limit}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/report_failure, args: {sku: mug, step: best, message: over the credit limit}}
          - name: no carrier, and no express
            args: {customer: cy, sku: mug, quantity: 1}
            expect: {recover: true, ok: false, step: shipping, reason: no carrier}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/report_failure, args: {sku: mug, step: shipping, message: no carrier}}
          - name: a contract below the list price, which is over the credit limit
            args: {customer: bo, sku: bed, quantity: 10}
            expect: {ok: true, sku: bed, in_stock: true, price_cents: 10000, saved_cents: 90000, shipping_cents: 0, days: 7}
            script_calls_of: [f/quotes/save_quote, f/quotes/report_failure]
            expect_script_calls:
              - {path: f/quotes/save_quote}
