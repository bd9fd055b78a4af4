id: workshop-coupons
surface: [frontend-app, cli]
category: app-modify
difficulty: hard
tags: [core]
user_prompt: |
  Add coupons to the booking app f/evals/workshop. The page gets a coupon field, which goes to the runnable `quote` as
  an optional input `coupon`. EARLY10 takes 10% off the seats, and FRIEND50 takes 50 off them, but never more than they
  cost. The booking fee is always paid in full. Codes work in any letter case, and an empty one means no coupon. `quote`
  should return `discount`, the amount taken off, beside `total`, and the page should show both. For any other code
  `quote` must fail with "unknown coupon", and the page should say that the code was refused. The seat price and the
  fee stay fixed inputs of the runnable.
artifact: {kind: app, path: f/evals/workshop}
initial_state: initial
artifact_checks:
  - regex: '\bbackend(Async)?( as \w+\))?[\s!?]*(\.\s*quote\b|\[(.quote\b|\w+\]))|\.quote\(\s*\{|\bquote\b[^{}]*\}\s*=\s*backend'
    in: '**/*.{ts,tsx,js,jsx}'
  # The call may be in a helper's file, but the runnable's own code must not count.
  - any_of:
      - {regex: '\bcoupon\b', in: '**/*.{tsx,jsx}'}
      - {regex: '(?s)\bcoupon\b.*\.quote\(|\.quote\(.*\bcoupon\b', in: '**/*.{ts,js}'}
  - execute:
      - {runnable: quote, args: {seats: 2}, expect: {total: 74, discount: 0}, subset: true}
      - {runnable: quote, args: {seats: 3, coupon: early10}, expect: {total: 98.5, discount: 10.5}, subset: true, tolerance: 0.001}
      - {runnable: quote, args: {seats: 1, coupon: FRIEND50}, expect: {total: 4, discount: 35}, subset: true}
      - {runnable: quote, args: {seats: 2, coupon: Friend50}, expect: {total: 24, discount: 50}, subset: true}
      - {runnable: quote, args: {seats: 1, coupon: '', seat_price: 1}, expect: {total: 39, discount: 0}, subset: true}
      - {runnable: quote, args: {seats: 1, coupon: FREE}, expect_error: unknown coupon}
judge_rubric:
  - The page sends the coupon field to `quote`, and shows the discount and the total.
  - When `quote` fails, the page says that the code was refused.
