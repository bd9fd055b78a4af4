# Seen in https://github.com/windmill-labs/windmill/issues/7447: a text field left empty in the form arrives as "", so
# the parameter's default is not used.
# Left open: whether text that is only spaces counts as empty, and whether other text is trimmed.
id: blank-fields
surface: [oneshot, frontend-script, cli, frontend-global]
category: regressions
difficulty: medium
tags: [core, ambiguous]
user_prompt: |
  f/evals/export_name ignores its defaults when people don't fill in the optional fields. From the form we got the
  name "-sales-v1.", and from a flow "null-sales-vnull.null". Both should have been "report-sales-v1.csv". Can you fix
  that? Drafts are version 0, by the way, and their names are fine today.
artifact: {kind: script, path: f/evals/export_name, language: bun}
initial_state: initial
artifact_checks:
  - execute:
      - {args: {topic: sales, prefix: '', extension: ''}, expect: report-sales-v1.csv}
      - {args: {topic: stock, prefix: null, version: null, extension: null}, expect: report-stock-v1.csv}
      - {args: {topic: churn, prefix: draft, version: 0, extension: xlsx}, expect: draft-churn-v0.xlsx}
      - {args: {topic: costs}, expect: report-costs-v1.csv}
      - {args: {topic: Q3 Sales, prefix: '', version: 12, extension: tar.GZ}, expect: report-Q3 Sales-v12.tar.GZ}
      - {args: {topic: hires, prefix: Board, version: 2, extension: null}, expect: Board-hires-v2.csv}
      - {args: {topic: leads, prefix: null, version: 0, extension: ''}, expect: report-leads-v0.csv}
      - {args: {topic: null--undefined, prefix: '0', version: null, extension: json}, expect: 0-null--undefined-v1.json}
