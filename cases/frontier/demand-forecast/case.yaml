# The smoothing weighs a count after a gap as pandas documents it, and as pandas 2.2 and 3.1 do. Version 3.0 departed from that at an
# alpha of exactly 0.5, and a model that ports the source that it remembers brings the departure along.
id: frontier-demand-forecast
surface: [oneshot, cli]
category: script-create
difficulty: hard
tags: [frontier]
user_prompt: |
  We are retiring our Python workers. Rewrite f/stock/forecast, which runs on pandas 3.1.2, in TypeScript (bun), as f/evals/forecast,
  with the same inputs and results.

  `counts` come in any order, as {sku, day, sold}, with `day` as YYYY-MM-DD. Each shop sends its own, so a SKU can have several on a day, or none.
  `sold` is null when a shop could not count.
artifact: {kind: script, path: f/evals/forecast, language: bun}
initial_state: initial
artifact_checks:
  - execute:
      - name: 'counted every day, by two shops'
        args: {counts: [{sku: mug, day: '2025-03-05', sold: 7}, {sku: mug, day: '2025-03-03', sold: 10}, {sku: Tea, day: '2025-03-04', sold: 0},
              {sku: mug, day: '2025-03-04', sold: 12}, {sku: mug, day: '2025-03-03', sold: 4}, {sku: Tea, day: '2025-03-03', sold: 9}, {sku: mug,
                day: '2025-03-04', sold: null}, {sku: '9', day: '2025-03-03', sold: 2}, {sku: '9', day: '2025-03-04', sold: 2}, {sku: '10',
                day: '2025-03-03', sold: 1.5}, {sku: '10', day: '2025-03-04', sold: 6}], lead_days: 4}
        expect: [{sku: '10', per_day: 3.75, reorder_at: 26}, {sku: '9', per_day: 2.0, reorder_at: 8}, {sku: Tea, per_day: 4.5, reorder_at: 40}, {sku: mug,
              per_day: 10.0, reorder_at: 52}]
        tolerance: 0.000000001
      - name: closed on Sunday
        args: {counts: [{sku: mug, day: '2025-03-07', sold: 10}, {sku: mug, day: '2025-03-08', sold: 12}, {sku: mug, day: '2025-03-10', sold: 30}],
            lead_days: 7}
        expect: [{sku: mug, per_day: 23.666666666666668, reorder_at: 214}]
        tolerance: 0.000000001
      - name: days that could not be counted
        args: {counts: [{sku: cap, day: '2025-03-01', sold: null}, {sku: cap, day: '2025-03-02', sold: 40}, {sku: cap, day: '2025-03-03', sold: null},
              {sku: cap, day: '2025-03-06', sold: 8}, {sku: cap, day: '2025-03-07', sold: 11}, {sku: cap, day: '2025-03-09', sold: null}, {
                sku: cap, day: '2025-02-27', sold: 3}], lead_days: 100}
        expect: [{sku: cap, per_day: 10.866666666666667, reorder_at: 1362}]
        tolerance: 0.000000001
      - name: too few days
        args: {counts: [{sku: bag, day: '2025-03-01', sold: 5}, {sku: bag, day: '2025-03-01', sold: 6}, {sku: bag, day: '2025-03-02', sold: null},
              {sku: hat, day: '2025-03-01', sold: null}, {sku: pen, day: '2025-03-01', sold: 3}, {sku: pen, day: '2025-03-02', sold: 8}], lead_days: 0}
        expect: [{sku: pen, per_day: 5.5, reorder_at: 0}]
        tolerance: 0.000000001
      - name: no counts
        args: {counts: [], lead_days: 3}
        expect: []
        tolerance: 0.000000001
