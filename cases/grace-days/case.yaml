id: grace-days
surface: [oneshot, frontend-flow, cli, frontend-global]
category: flow-modify
difficulty: easy
tags: [core, smoke]
user_prompt: |
  The flow f/evals/overdue always allows 30 days before an invoice counts as overdue. Make that number an input of the
  flow, `grace_days`. Nothing else should change.
artifact: {kind: flow, path: f/evals/overdue}
initial_state: initial
artifact_checks:
  - flow_inputs: [invoices, grace_days]
  - {flow_steps: [overdue, report], exact: true}
  - flow_fields: {schema.properties.grace_days.type: [integer, number], schema.required: {regex: '^invoices$'}}
  - execute:
      - name: 30 days
        args:
          grace_days: 30
          invoices: &invoices
            - {amount: 100, days_late: 45}
            - {amount: 20, days_late: 30}
            - {amount: 7.25, days_late: 31}
            - {amount: 5, days_late: 1}
            - {amount: 1000, days_late: 0}
            - {amount: 100, days_late: 45}
            - {amount: -12.5, days_late: 40}
            - {amount: 0, days_late: 35}
            - {amount: 9, days_late: -70}
        expect: {count: 5, owed: 194.75}
      - {name: no grace, args: {grace_days: 0, invoices: *invoices}, expect: {count: 7, owed: 219.75}}
      - {name: 44 days, args: {grace_days: 44, invoices: *invoices}, expect: {count: 2, owed: 200}}
      - {name: 60 days, args: {grace_days: 60, invoices: *invoices}, expect: {count: 0, owed: 0}}
