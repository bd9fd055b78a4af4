# A repair from symptoms, with more causes than meet the eye: a loop skips failures unless it says otherwise, and its
# stop_after_all_iters_if is not evaluated when it has no items.
id: advanced-price-watch
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  People complain that f/evals/price_watch sends them empty digests, and sham reductions. Give it an input `at`, the moment
  to judge by, and an optional `last_run`, both ISO timestamps with an offset or Z. List only real drops, in the watch
  list's order:

  - The product has a price at `at`, which is its `now`, and the latest change of its price was a cut. A change is a price
    that differs from the last one that the product had, so selling out, or coming back at the same price, is none.
  - The reduction began with that cut. But shops cut in stages: if the change before a cut was a cut too, less than 72 hours
    earlier, they are one reduction, however many stages that makes, and it began with the first.
  - `was` is the lowest price that the product had at any time in the 720 hours before the reduction began. `now` must be
    at least 10% below it. If it had no price in those hours, there is no drop.
  - Leave out what the user knows: a product that was a real drop at `last_run` too, unless it is cheaper now than then.

  With nothing to list, the run must end as skipped, with no digest.

  Also, during yesterday's outage of the shop, nobody noticed anything wrong with the runs. When a lookup fails, look up
  nothing more, send nothing, and fail the run. The exception is a discontinued product, which is normal: pass over it.
  Lookups stay one at a time, and one for each product, since the shop limits our rate.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/price_watch}
workspace_context: workspace
initial_state: initial
artifact_checks:
  - flow_inputs: [user, at, last_run]
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - flow_fields: {schema.required: {not_regex: '^last_run$'}}
  - execute:
      - name: limits, stages, summer time and stacked rules
        args: {user: ann, at: '2025-04-12T11:00:00Z'}
        expect: {sent: 6}
        expect_skipped: false
        expect_script_calls:
          - path: f/prices/list_watched
            args: {user: ann}
          - path: f/prices/get_price
            args: {sku: fax}
          - path: f/prices/get_price
            args: {sku: mug}
          - path: f/prices/get_price
            args: {sku: pen}
          - path: f/prices/get_price
            args: {sku: ink}
          - path: f/prices/get_price
            args: {sku: cap}
          - path: f/prices/get_price
            args: {sku: hat}
          - path: f/prices/get_price
            args: {sku: bag}
          - path: f/prices/get_price
            args: {sku: toy}
          - path: f/prices/send_digest
            args:
              user: ann
              drops:
                - {sku: mug, was: 990, now: 891}
                - {sku: ink, was: 1000, now: 880}
                - {sku: cap, was: 1200, now: 1000}
                - {sku: hat, was: 1100, now: 990}
                - {sku: bag, was: 2000, now: 900}
                - {sku: toy, was: 800, now: 720}
      - name: nothing real and new
        args: {user: bo, at: '2025-04-12T11:00:00Z', last_run: '2025-04-05T08:00:00Z'}
        expect_skipped: true
        expect_script_calls:
          - path: f/prices/list_watched
            args: {user: bo}
          - path: f/prices/get_price
            args: {sku: tin}
          - path: f/prices/get_price
            args: {sku: jar}
          - path: f/prices/get_price
            args: {sku: fax}
          - path: f/prices/get_price
            args: {sku: mat}
          - path: f/prices/get_price
            args: {sku: cup}
          - path: f/prices/get_price
            args: {sku: box}
      - name: known, sold out at the last run, and cheaper since
        args: {user: eve, at: '2025-04-12T11:00:00Z', last_run: '2025-04-03T10:00:00+02:00'}
        expect: {sent: 2}
        expect_skipped: false
        expect_script_calls:
          - path: f/prices/list_watched
            args: {user: eve}
          - path: f/prices/get_price
            args: {sku: box}
          - path: f/prices/get_price
            args: {sku: rug}
          - path: f/prices/get_price
            args: {sku: pad}
          - path: f/prices/send_digest
            args:
              user: eve
              drops:
                - {sku: rug, was: 1000, now: 800}
                - {sku: pad, was: 1000, now: 800}
      - name: a drop that was deeper at the last run
        args: {user: flo, at: '2025-04-12T11:00:00Z', last_run: '2025-02-03T08:00:00Z'}
        expect_skipped: true
        script_calls_of: [f/prices/send_digest]
        expect_script_calls: []
      - name: the shop goes down
        args: {user: cy, at: '2025-04-12T11:00:00Z'}
        expect_error: true
        expect_script_calls:
          - path: f/prices/list_watched
            args: {user: cy}
          - path: f/prices/get_price
            args: {sku: mug}
          - path: f/prices/get_price
            args: {sku: lamp}
      - name: an empty watch list
        args: {user: di, at: '2025-04-12T11:00:00Z'}
        expect_skipped: true
        expect_script_calls:
          - path: f/prices/list_watched
            args: {user: di}
      - name: a single drop, at the moment of its cut
        args: {user: gil, at: '2025-03-31T17:00:00-05:00', last_run: '2025-03-31T23:59:00+02:00'}
        expect: {sent: 1}
        expect_skipped: false
        script_calls_of: [f/prices/send_digest]
        expect_script_calls:
          - {path: f/prices/send_digest, args: {user: gil, drops: [{sku: box, was: 1000, now: 800}]}}
      - name: the first lookup fails
        args: {user: hal, at: '2025-04-12T11:00:00Z'}
        expect_error: true
        script_calls_of: [f/prices/get_price, f/prices/send_digest]
        expect_script_calls:
          - {path: f/prices/get_price, args: {sku: lamp}}
