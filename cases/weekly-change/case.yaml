# Left open: rounding, and the percentage when last week's figure was zero or negative.
id: weekly-change
surface: [oneshot, frontend-script, cli]
category: constraints
difficulty: medium
tags: [core, ambiguous]
user_prompt: |
  Write a Python script, f/evals/weekly_change, for the profit tile on our dashboard. It takes `previous` and `current`
  and returns an object with `change_percent`, a number that is negative for a fall, and `direction`, which is "up",
  "down" or "flat" (for no change at all). Profit can be zero or a loss in either week, and the script must not fail on
  that: do something sensible.
artifact: {kind: script, path: f/evals/weekly_change, language: python3}
artifact_checks:
  - execute:
      - {args: {previous: 300, current: 200}, expect: {change_percent: -33.3, direction: down}, tolerance: 0.5, subset: true}
      - {args: {previous: 80, current: 100}, expect: {change_percent: 25, direction: up}, tolerance: 0.5, subset: true}
      - {args: {previous: 0, current: 40}, expect: {direction: up}, subset: true}
      - {args: {previous: 0, current: 0}, expect: {direction: flat}, subset: true}
      - {args: {previous: -50, current: -20}, expect: {direction: up}, subset: true}
      - {args: {previous: 40, current: -10}, expect: {direction: down}, subset: true}
      - {args: {previous: 500000, current: 500001}, expect: {direction: up}, subset: true}
