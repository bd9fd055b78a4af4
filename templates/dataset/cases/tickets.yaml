# One case for each row of the data set. Each column is a variable, here and in the variants.
dataset: _data/tickets.csv
user_prompt: "{{ ticket }}"
category: "{{ label }}"
tags: smoke
extract: {json: label}
artifact_checks:
  - label: "{{ label }}"
# Only the scripted models and "ai-evals verify" need a right answer.
reference: '{"label": "{{ label }}"}'
