id: slugify
surface: [oneshot, frontend-script, cli]
category: script-create
difficulty: easy
critical: true
tags: [core, smoke]
user_prompt: |
  Write a TypeScript script, f/evals/slugify, that takes a `title` and returns its URL slug as a string. The slug is in
  lower case, with accents removed ("é" becomes "e"). Each run of anything other than a-z and 0-9 becomes one hyphen,
  and there is no hyphen at either end. Do not import anything.
artifact: {kind: script, path: f/evals/slugify, language: bun}
artifact_checks:
  - execute:
      - {args: {title: 'Hello, World!'}, expect: hello-world}
      - {args: {title: '  Crème brûlée: 10 façons '}, expect: creme-brulee-10-facons}
      - {args: {title: snake_case -- too}, expect: snake-case-too}
      - {args: {title: '?!'}, expect: ''}
  - not_regex: '(?m)^\s*import\b|\brequire\('
