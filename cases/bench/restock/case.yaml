id: bench-restock
category: flow-create
difficulty: hard
tags: [bench]
user_prompt: |
  Build a restocking flow. It takes `warehouse`, `skus` and `target`. Declare `warehouse` as a resource input of the
  type `warehouse`, so that whoever runs the flow picks the site.

  1. Remove repeats from `skus`, keeping their order.
  2. In a for loop, get each product's stock with our existing script.
  3. What is available is the stock on hand minus what is reserved. Make an order line for each product that has less
     than `target` available, with the quantity that brings it up to `target`, in the same order.
  4. Place one order for those lines with our existing script, and return its confirmation as it is. If nothing is
     short, place no order and return an empty list.
artifact: {kind: flow, path: f/evals/restock}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [warehouse, skus, target]
  - json_schema:
      properties:
        schema:
          properties:
            properties:
              properties:
                warehouse: {required: [format], properties: {format: {const: resource-warehouse}}}
  - flow_has: {type: forloopflow}
  - uses: [f/stock/get_level, f/stock/place_order]
  - execute:
      - name: 'one product short, one on target'
        args: {warehouse: '$res:f/stock/lyon', skus: [washer, nut], target: 20}
        expect: {deliver_to: lyon, lines: [{sku: nut, quantity: 16}]}
        script_calls_of: f/stock/place_order
        expect_script_calls: &one_order [{path: f/stock/place_order}]
      - name: 'another site, with repeats and more reserved than on hand'
        args: {warehouse: '$res:f/stock/porto', skus: [washer, eye-bolt, bolt, nut, washer, rivet, bolt, M8-pin, clip], target: 18}
        expect:
          deliver_to: porto
          lines:
            - {sku: washer, quantity: 3}
            - {sku: eye-bolt, quantity: 18}
            - {sku: bolt, quantity: 18}
            - {sku: rivet, quantity: 23}
            - {sku: M8-pin, quantity: 10}
            - {sku: clip, quantity: 1}
        script_calls_of: f/stock/place_order
        expect_script_calls: *one_order
      - name: nothing short
        args: {warehouse: '$res:f/stock/lyon', skus: [bolt, nut], target: 0}
        expect: []
        script_calls_of: f/stock/place_order
        expect_script_calls: []
      - name: no products
        args: {warehouse: '$res:f/stock/porto', skus: [], target: 10}
        expect: []
        expect_script_calls: []
