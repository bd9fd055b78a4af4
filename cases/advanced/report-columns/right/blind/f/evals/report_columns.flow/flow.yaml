summary: Mail a report
schema:
  type: object
  required:
    - report
    - recipients
  properties:
    report:
      type: string
    recipients:
      type: array
      items:
        type: string
value:
  modules:
    - id: rows
      value:
        type: script
        path: f/reports/get_rows
        input_transforms:
          report:
            type: javascript
            expr: flow_input.report
    - id: layout
      value:
        type: script
        path: f/reports/get_layout
        input_transforms:
          report:
            type: javascript
            expr: flow_input.report
    - id: columns
      summary: Keep the column order (must come right after layout)
      value:
        type: rawscript
        language: bun
        content: |
          export function main(fields: string[], headings: string[]) {
            return { fields, headings };
          }
        input_transforms:
          fields:
            type: javascript
            expr: Object.keys(results.layout)
          headings:
            type: javascript
            expr: Object.values(results.layout)
    - id: readers
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: flow_input.recipients
        skip_failures: false
        parallel: false
        modules:
          - id: hidden
            value:
              type: script
              path: f/reports/hidden_fields
              input_transforms:
                reader:
                  type: javascript
                  expr: flow_input.iter.value
                fields:
                  type: javascript
                  expr: results.columns.fields
          - id: visible
            summary: The columns that this reader may see
            value:
              type: rawscript
              language: bun
              content: |
                export function main(fields: string[], headings: string[], hidden: string[]) {
                  return {
                    fields: fields.filter((field) => !hidden.includes(field)),
                    headings: headings.filter((_, i) => !hidden.includes(fields[i])),
                  };
                }
              input_transforms:
                fields:
                  type: javascript
                  expr: results.columns.fields
                headings:
                  type: javascript
                  expr: results.columns.headings
                hidden:
                  type: javascript
                  expr: results.hidden
          - id: file
            value:
              type: script
              path: f/reports/write_csv
              input_transforms:
                fields:
                  type: javascript
                  expr: results.visible.fields
                headings:
                  type: javascript
                  expr: results.visible.headings
                rows:
                  type: javascript
                  expr: results.rows
            skip_if:
              expr: results.visible.fields.length === 0
          - id: send
            value:
              type: script
              path: f/reports/send_file
              input_transforms:
                to:
                  type: javascript
                  expr: flow_input.iter.value
                csv:
                  type: javascript
                  expr: results.file.csv
            skip_if:
              expr: results.visible.fields.length === 0
    - id: mailed
      value:
        type: rawscript
        language: bun
        content: |
          export function main(outcomes: { to?: string }[]) {
            return outcomes.filter((o) => o?.to).map((o) => o.to);
          }
        input_transforms:
          outcomes:
            type: javascript
            expr: results.readers
