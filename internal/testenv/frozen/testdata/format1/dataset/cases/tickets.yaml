dataset: _data/tickets.csv
user_prompt: "{{ ticket }}"
extract: {json: label}
artifact_checks:
  - label: "{{ label }}"
