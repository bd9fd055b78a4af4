summary: Mail a report
schema:
  type: object
  required: [report, to]
  properties:
    report: {type: string}
    to: {type: string}
value:
  modules:
    - id: rows
      value:
        type: script
        path: f/reports/get_rows
        input_transforms:
          report: {type: javascript, expr: flow_input.report}
    - id: layout
      value:
        type: script
        path: f/reports/get_layout
        input_transforms:
          report: {type: javascript, expr: flow_input.report}
    - id: file
      value:
        type: script
        path: f/reports/write_csv
        input_transforms:
          fields: {type: javascript, expr: Object.keys(results.layout)}
          headings: {type: javascript, expr: Object.values(results.layout)}
          rows: {type: javascript, expr: results.rows}
    - id: send
      value:
        type: script
        path: f/reports/send_file
        input_transforms:
          to: {type: javascript, expr: flow_input.to}
          csv: {type: javascript, expr: results.file.csv}
