summary: Mail a report
schema:
  type: object
  required: [report, recipients]
  properties:
    report: {type: string}
    recipients: {type: array, items: {type: string}}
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
    - id: columns
      value:
        type: rawscript
        language: bun
        content: |
          export function main(columns: [string, string][]) {
            return columns;
          }
        input_transforms:
          columns: {type: javascript, expr: Object.entries(previous_result)}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.recipients}
        skip_failures: false
        modules:
          - id: hidden
            value:
              type: script
              path: f/reports/hidden_fields
              input_transforms:
                reader: {type: javascript, expr: flow_input.iter.value}
                fields: {type: javascript, expr: 'results.columns.map(([field]) => field)'}
          - id: shown
            value:
              type: rawscript
              language: bun
              content: |
                export function main(columns: [string, string][], hidden: string[]) {
                  const shown = columns.filter(([field]) => !hidden.includes(field));
                  return { fields: shown.map(([field]) => field), headings: shown.map(([, heading]) => heading) };
                }
              input_transforms:
                columns: {type: javascript, expr: results.columns}
                hidden: {type: javascript, expr: results.hidden}
          - id: file
            value:
              type: script
              path: f/reports/write_csv
              input_transforms:
                fields: {type: javascript, expr: results.shown.fields}
                headings: {type: javascript, expr: results.shown.headings}
                rows: {type: javascript, expr: results.rows}
          - id: send
            value:
              type: script
              path: f/reports/send_file
              input_transforms:
                to: {type: javascript, expr: flow_input.iter.value}
                csv: {type: javascript, expr: results.file.csv}
    - id: result
      value:
        type: rawscript
        language: bun
        content: |
          export function main(sent: { to?: string }[]) {
            return sent.flatMap((mail) => mail.to ?? []);
          }
        input_transforms:
          sent: {type: javascript, expr: results.each}
