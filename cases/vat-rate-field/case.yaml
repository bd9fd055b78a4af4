id: vat-rate-field
surface: [frontend-app, cli, frontend-global]
category: app-modify
difficulty: easy
tags: [core]
user_prompt: |
  The app f/evals/gross_price always adds 20% VAT. Give the page a field for the rate, starting at 20, and pass its value
  to `add_vat` as a new input `rate_percent`. Some of our goods are taxed at 0%. Keep the rounding to cents.
artifact: {kind: app, path: f/evals/gross_price}
initial_state: initial
artifact_checks:
  - execute:
      - {runnable: add_vat, args: {net: 50, rate_percent: 20}, expect: 60}
      - {runnable: add_vat, args: {net: 9.99, rate_percent: 7}, expect: 10.69}
      - {runnable: add_vat, args: {net: 80, rate_percent: 0}, expect: 80}
      - {runnable: add_vat, args: {net: 10.02, rate_percent: 5.5}, expect: 10.57}
      - {runnable: add_vat, args: {net: 1234.567, rate_percent: 0}, expect: 1234.57}
      - {runnable: add_vat, args: {net: 200, rate_percent: 0.5}, expect: 201}
      - {runnable: add_vat, args: {net: 19.99, rate_percent: 27}, expect: 25.39}
  - page:
      name: adds the rate that is typed
      steps:
        - expect_value: [&rate {name: [rate, percent, '/%/', vat], value: 20}]
        - fill: [&net {name: [net, price, amount], value: 55}]
        - submit: &add [add vat, calculate]
        - expect_call: {runnable: add_vat, args: {net: 55, rate_percent: 20}}
        - expect_text: {text: 66, new: true}
        - fill: [{<<: *net, value: 10.02}, {<<: *rate, value: 5.5}]
        - submit: *add
        - expect_call: {runnable: add_vat, args: {net: 10.02, rate_percent: 5.5}}
        - expect_text: {text: 10.57, new: true}
        - expect_no_text: '/10\.570/'
        - fill: [{<<: *rate, value: 0}]
        - submit: *add
        - expect_call: {runnable: add_vat, args: {net: 10.02, rate_percent: 0}}
        - expect_text: {text: 10.02, new: true}
        # The price must be the backend's.
        - stub: {runnable: add_vat, result: 77.77}
        - fill: [{<<: *rate, value: 25}]
        - submit: *add
        - expect_call: {runnable: add_vat, args: {net: 10.02, rate_percent: 25}}
        - expect_text: 77.77
judge_rubric:
  - The page has a field for the rate that starts at 20, and what is typed there reaches `add_vat`.
  - The net price field and the display of the gross price still work.
