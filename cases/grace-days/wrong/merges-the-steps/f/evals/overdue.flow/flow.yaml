summary: Report overdue invoices
schema:
  type: object
  required: [invoices, grace_days]
  properties:
    invoices: {type: array, items: {type: object}}
    grace_days: {type: integer}
value:
  modules:
    - id: overdue
      summary: Pick the overdue invoices
      value:
        type: rawscript
        language: bun
        content: '!inline overdue.inline_script.ts'
        input_transforms:
          invoices: {type: javascript, expr: flow_input.invoices}
          days: {type: javascript, expr: flow_input.grace_days}
