summary: Order an item
schema:
  type: object
  required: [item]
  properties:
    item: {type: string}
value:
  modules:
    - id: supplier
      value:
        type: script
        path: f/purchasing/find_supplier
        input_transforms:
          item: {type: javascript, expr: flow_input.item}
    - id: send
      value:
        type: script
        path: f/purchasing/send_order
        input_transforms:
          supplier: {type: javascript, expr: results.supplier.supplier}
          item: {type: javascript, expr: flow_input.item}
  failure_module:
    id: failure
    value:
      type: script
      path: f/purchasing/tell_buyers
      input_transforms:
        item: {type: javascript, expr: flow_input.item}
        problem: {type: javascript, expr: error.message}
