id: temperature-app
surface: [frontend-app, cli]
category: app-create
difficulty: easy
tags: [core]
user_prompt: |
  Make a small React raw app, f/evals/temperature, where I type a temperature in Celsius, press a button and see it in
  Fahrenheit. The page should get the answer from a backend runnable `to_fahrenheit`, which takes `celsius` and returns
  a number.
artifact: {kind: app, path: f/evals/temperature}
artifact_checks:
  - app_runnables: [to_fahrenheit]
  - regex: '\bbackend(Async)?( as \w+\))?[\s!?]*(\.\s*to_fahrenheit\b|\[(.to_fahrenheit\b|\w+\]))|\.to_fahrenheit\(\s*\{|\bto_fahrenheit\b[^{}]*\}\s*=\s*backend'
    in: '**/*.{ts,tsx,js,jsx}'
  - execute:
      - {runnable: to_fahrenheit, args: {celsius: 100}, expect: 212}
      - {runnable: to_fahrenheit, args: {celsius: 0}, expect: 32}
      - {runnable: to_fahrenheit, args: {celsius: -15}, expect: 5}
judge_rubric:
  - The button sends the temperature that was typed to `to_fahrenheit`, as a number.
  - The page shows the result that comes back.
