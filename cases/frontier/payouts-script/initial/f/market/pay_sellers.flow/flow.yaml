summary: Pay the sellers
schema:
  type: object
  required: [week]
  properties:
    week: {type: integer}
value:
  modules:
    - id: list
      value:
        type: script
        path: f/market/list_sellers
        input_transforms:
          week: {type: javascript, expr: flow_input.week}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.list.sellers}
        skip_failures: false
        parallel: true
        modules:
          - id: pay
            value:
              type: flow
              path: f/market/pay_seller
              input_transforms:
                seller: {type: javascript, expr: flow_input.iter.value.id}
                currency: {type: javascript, expr: flow_input.iter.value.currency}
      stop_after_all_iters_if:
        expr: '!result.some(r => r.paid)'
        skip_if_stopped: false
    - id: summary
      value:
        type: script
        path: f/market/post_summary
        input_transforms:
          week: {type: javascript, expr: flow_input.week}
          outcomes: {type: javascript, expr: 'results.each.map(r => r.error ? null : r)'}
  failure_module:
    id: failure
    value:
      type: script
      path: f/market/page
      input_transforms:
        week: {type: javascript, expr: flow_input.week}
        seller: {type: javascript, expr: 'flow_input.iter?.value.id ?? null'}
