summary: Prices
schema: {type: object, properties: {items: {type: array}}}
value:
  modules:
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.items}
        skip_failures: false
        modules:
          - {id: price, value: {type: script, path: f/shop/price, input_transforms: {}}}
