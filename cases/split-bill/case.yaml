id: split-bill
surface: [frontend-app, cli]
category: app-create
difficulty: medium
tags: [core]
user_prompt: |
  Build a React raw app, f/evals/split_bill, that splits a bill. The page has fields for the total in cents and for the
  number of people, and a button that shows the shares. A backend runnable `split` works them out: it takes
  `total_cents` and `people`, and returns a list with each person's share in whole cents. The shares must add up to the
  total and differ by at most one cent, with the larger ones first.
artifact: {kind: app, path: f/evals/split_bill}
artifact_checks:
  - app_runnables: [split]
  - regex: '\bbackend(Async)?( as \w+\))?[\s!?]*(\.\s*split\b|\[(.split\b|\w+\]))|\.split\(\s*\{|\bsplit\b[^{}]*\}\s*=\s*backend'
    in: '**/*.{ts,tsx,js,jsx}'
  - execute:
      - {runnable: split, args: {total_cents: 900, people: 3}, expect: [300, 300, 300]}
      - {runnable: split, args: {total_cents: 1001, people: 3}, expect: [334, 334, 333]}
      - {runnable: split, args: {total_cents: 1, people: 2}, expect: [1, 0]}
judge_rubric:
  - The button sends the total and the number of people that were typed to `split`, as numbers.
  - The page shows every share that comes back.
