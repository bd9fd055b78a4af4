# Left open: where "big" starts, the order of the ids, further keys, and whether a loop or one step does the work.
id: screen-orders
surface: [oneshot, frontend-flow, cli, frontend-global]
category: flow-create
difficulty: medium
tags: [core, ambiguous]
user_prompt: |
  We need a flow, f/evals/screen_orders, to go through the day's `orders`, each with an `id`, a `total`, a
  `billing_country` and a `shipping_country`. Somebody should look at the big ones, from around a thousand up, and also
  at any that ship to another country than the one they are billed in. Return the ids in two lists, `review` and
  `approved`.
artifact: {kind: flow, path: f/evals/screen_orders}
artifact_checks:
  - flow_inputs: [orders]
  - execute:
      - name: one order for each reason
        args:
          orders:
            - {id: a, total: 4800, billing_country: DE, shipping_country: DE}
            - {id: b, total: 60, billing_country: FR, shipping_country: FR}
            - {id: c, total: 35, billing_country: FR, shipping_country: BR}
            - {id: g, total: 0, billing_country: DE, shipping_country: DK}
            - {id: h, total: 0, billing_country: JP, shipping_country: JP}
            - {id: i, total: 250000, billing_country: US, shipping_country: US}
            - {id: j, total: 60, billing_country: FR, shipping_country: FR}
            - {id: a1, total: 99.99, billing_country: BR, shipping_country: BR}
            - {id: B2, total: 12, billing_country: AT, shipping_country: IT}
            - {id: h3, total: 10000, billing_country: JP, shipping_country: JP}
        expect: {review: [a, c, g, i, B2, h3], approved: [b, h, j, a1]}
        any_order: true
        subset: true
      - name: both reasons at once
        args: {orders: [{id: d, total: 1500, billing_country: US, shipping_country: CA}]}
        expect: {review: [d], approved: []}
        subset: true
      - name: to either side of a thousand
        args:
          orders:
            - {id: e, total: 699.5, billing_country: SE, shipping_country: SE}
            - {id: f, total: 1100.5, billing_country: SE, shipping_country: SE}
        expect: {review: [f], approved: [e]}
        subset: true
      - {args: {orders: []}, expect: {review: [], approved: []}, subset: true}
