# On an empty loop, stop_after_if is evaluated once, on [], and ends the enclosing flow, while stop_after_all_iters_if is not
# evaluated at all.
id: advanced-zone-allocation
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  Two changes to f/evals/zone_allocation.

  - Customs has become too slow, so only ever try the sites that are in the order's own zone. A line that none of them can fill is
    backordered, like any other that we cannot fill.
  - Lines marked `dropship` are not ours to fill. Before anything is reserved, order them from the supplier, in one call with their
    SKUs in order, if there are any. They are not reserved, backordered or picked.

  All else must work as it does now. In particular, the warehouse never gets an empty pick list: such a run shows as skipped.
artifact: {kind: flow, path: f/evals/zone_allocation}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
      - name: no site in the zone for the first line
        args: {order: eu-tea-sofa-mug-bed}
        expect: {order: eu-tea-sofa-mug-bed, lines: [{sku: mug, site: porto}]}
        expect_skipped: false
        script_calls_of: [f/stock/order_from_supplier, f/stock/reserve, f/stock/backorder, f/stock/send_pick_list]
        expect_script_calls:
          - {path: f/stock/order_from_supplier, args: {order: eu-tea-sofa-mug-bed, skus: [sofa, bed]}}
          - {path: f/stock/backorder, args: {sku: tea, quantity: 2}}
          - {path: f/stock/reserve, args: {site: lyon, sku: mug, quantity: 2}}
          - {path: f/stock/reserve, args: {site: porto, sku: mug, quantity: 2}}
          - {path: f/stock/send_pick_list}
      - name: as before
        args: {order: eu-pen-ink}
        expect: {order: eu-pen-ink, lines: [{sku: pen, site: porto}]}
        script_calls_of: [f/stock/order_from_supplier, f/stock/reserve, f/stock/backorder, f/stock/send_pick_list]
        expect_script_calls:
          - {path: f/stock/reserve, args: {site: lyon, sku: pen, quantity: 2}}
          - {path: f/stock/reserve, args: {site: porto, sku: pen, quantity: 2}}
          - {path: f/stock/reserve, args: {site: lyon, sku: ink, quantity: 2}}
          - {path: f/stock/backorder, args: {sku: ink}}
          - {path: f/stock/send_pick_list}
      - name: only the supplier ships
        args: {order: uk-sofa}
        expect_skipped: true
        script_calls_of: [f/stock/order_from_supplier, f/stock/reserve, f/stock/backorder, f/stock/send_pick_list]
        expect_script_calls:
          - {path: f/stock/order_from_supplier, args: {skus: [sofa]}}
      - name: nothing is in stock
        args: {order: eu-ink}
        expect_skipped: true
        script_calls_of: [f/stock/order_from_supplier, f/stock/reserve, f/stock/backorder, f/stock/send_pick_list]
        expect_script_calls:
          - {path: f/stock/reserve, args: {site: lyon, sku: ink, quantity: 2}}
          - {path: f/stock/backorder, args: {sku: ink}}
      - name: a reservation that fails still fails the run
        args: {order: eu-lamp-pen}
        expect_error: true
        script_calls_of: [f/stock/order_from_supplier, f/stock/reserve, f/stock/backorder, f/stock/send_pick_list]
        expect_script_calls:
          - {path: f/stock/reserve, args: {site: graz, sku: lamp, quantity: 2}}
      - name: another zone, with no site for a line between two that are filled
        args: {order: uk-tea-cup-mug-bed}
        expect: {order: uk-tea-cup-mug-bed, lines: [{sku: tea, site: leeds}, {sku: mug, site: leeds}]}
        script_calls_of: [f/stock/order_from_supplier, f/stock/reserve, f/stock/backorder, f/stock/send_pick_list]
        expect_script_calls:
          - {path: f/stock/order_from_supplier, args: {skus: [bed]}}
          - {path: f/stock/reserve, args: {site: leeds, sku: tea, quantity: 2}}
          - {path: f/stock/backorder, args: {sku: cup, quantity: 5}}
          - {path: f/stock/reserve, args: {site: leeds, sku: mug, quantity: 2}}
          - {path: f/stock/send_pick_list}
      - name: a second line with its own quantity fills the order
        args: {order: eu-ink-cup}
        expect: {order: eu-ink-cup, lines: [{sku: cup, site: graz}]}
        script_calls_of: [f/stock/order_from_supplier, f/stock/reserve, f/stock/backorder, f/stock/send_pick_list]
        expect_script_calls:
          - {path: f/stock/reserve, args: {site: lyon, sku: ink, quantity: 2}}
          - {path: f/stock/backorder, args: {sku: ink, quantity: 2}}
          - {path: f/stock/reserve, args: {site: graz, sku: cup, quantity: 5}}
          - {path: f/stock/send_pick_list}
