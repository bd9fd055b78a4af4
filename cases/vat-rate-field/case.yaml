id: vat-rate-field
surface: [frontend-app, cli]
category: app-modify
difficulty: easy
tags: [core]
user_prompt: |
  The app f/evals/gross_price always adds 20% VAT. Give the page a field for the rate, starting at 20, and pass its value
  to `add_vat` as a new input `rate_percent`. Some of our goods are taxed at 0%. Keep the rounding to cents.
artifact: {kind: app, path: f/evals/gross_price}
initial_state: initial
artifact_checks:
  - regex: '\bbackend(Async)?( as \w+\))?[\s!?]*(\.\s*add_vat\b|\[(.add_vat\b|\w+\]))|\.add_vat\(\s*\{|\badd_vat\b[^{}]*\}\s*=\s*backend'
    in: '**/*.{ts,tsx,js,jsx}'
  # The call may be in a helper's file, but the runnable's own code must not count.
  - any_of:
      - {regex: '\brate_percent\b', in: '**/*.{tsx,jsx}'}
      - {regex: '(?s)\brate_percent\b.*\.add_vat\(|\.add_vat\(.*\brate_percent\b', in: '**/*.{ts,js}'}
  - execute:
      - {runnable: add_vat, args: {net: 50, rate_percent: 20}, expect: 60}
      - {runnable: add_vat, args: {net: 9.99, rate_percent: 7}, expect: 10.69}
      - {runnable: add_vat, args: {net: 80, rate_percent: 0}, expect: 80}
judge_rubric:
  - The page has a field for the rate that starts at 20, and what is typed there reaches `add_vat`.
  - The net price field and the display of the gross price still work.
