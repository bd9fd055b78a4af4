# Results are stored as jsonb, which puts shorter keys first. Only an expression of the very next step sees a script's keys in the
# order written.
id: advanced-report-columns
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/report_columns mails a report to one person. Replace `to` with `recipients`, a list of addresses, and mail each of them, in turn,
  a file of their own. It is today's file, less the columns that hidden_fields says that this reader may not see. Someone who may see no
  column gets no mail.

  The rows and the layout are slow to get, so fetch them only once in a run, first of all, as now. Return the addresses that were mailed.
artifact: {kind: flow, path: f/evals/report_columns}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - flow_inputs: [report, recipients]
  - flow_fields: {schema.properties.to: {exists: false}}
  - any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
      - name: three readers
        args: {report: staff, recipients: [lead@x.io, guest@x.io, hr@x.io]}
        expect: [lead@x.io, hr@x.io]
        script_calls_of: [f/reports/get_*, f/reports/send_file]
        expect_script_calls:
          - {path: f/reports/get_rows}
          - {path: f/reports/get_layout}
          - {path: f/reports/send_file, args: {to: lead@x.io, csv: Surname;Given name;No. / Quill;Ada;7}}
          - {path: f/reports/send_file, args: {to: hr@x.io, csv: Surname;Given name;Salary;No. / Quill;Ada;50;7}}
      - name: another report, and a reader who sees one column
        args: {report: stock, recipients: [lead@x.io, temp@x.io]}
        expect: [lead@x.io, temp@x.io]
        script_calls_of: [f/reports/get_*, f/reports/send_file]
        expect_script_calls:
          - {path: f/reports/get_rows}
          - {path: f/reports/get_layout}
          - {path: f/reports/send_file, args: {to: lead@x.io, csv: Site;Item;In stock / Lyon;mug;3}}
          - {path: f/reports/send_file, args: {to: temp@x.io, csv: Item / mug}}
      - name: no readers
        args: {report: stock, recipients: []}
        expect: []
        script_calls_of: [f/reports/send_file]
        expect_script_calls: []
      - name: columns that look alike, and no mail for the first and last readers
        args: {report: pay, recipients: [guest@x.io, lead@x.io, temp@x.io]}
        expect: [lead@x.io]
        script_calls_of: [f/reports/send_file]
        expect_script_calls:
          - {path: f/reports/send_file, args: {to: lead@x.io, csv: Pay;Bonus / B;0 / A;5}}
