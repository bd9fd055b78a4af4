summary: Import members
schema:
  type: object
  required: [rows]
  properties:
    rows: {type: array, items: {type: string}}
value:
  modules:
    - id: rows
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.rows}
        skip_failures: false
        modules:
          - id: check
            value:
              type: script
              path: f/members/check_row
              input_transforms:
                row: {type: javascript, expr: flow_input.iter.value}
          - id: outcome
            value:
              type: branchone
              branches:
                - expr: results.check.ok
                  modules:
                    - id: save
                      value:
                        type: script
                        path: f/members/save_member
                        input_transforms:
                          email: {type: javascript, expr: results.check.email}
                      continue_on_error: true
              default:
                - id: invalid
                  value:
                    type: rawscript
                    language: bun
                    content: |
                      export function main() {
                        return { error: { message: "the row is invalid" } };
                      }
                    input_transforms: {}
    - id: report
      value:
        type: script
        path: f/members/report_rejects
        input_transforms:
          rejects: {type: javascript, expr: 'results.rows.flatMap((r, i) => (r.error ? [{ line: i + 1, reason: r.error.message }] : []))'}
      skip_if: {expr: '!results.rows.some((r) => r.error)'}
    - id: welcome
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.rows.filter((r) => r.member)}
        skip_failures: false
        modules:
          - id: mail
            value:
              type: script
              path: f/members/send_welcome
              input_transforms:
                member: {type: javascript, expr: flow_input.iter.value.member}
            continue_on_error: true
          - id: reply
            value: {type: identity}
    - id: total
      value:
        type: rawscript
        language: bun
        content: |
          export function main(rows: { member?: string }[], mails: { error?: object }[]) {
            const saved = rows.filter((r) => r.member).length;
            return { saved, rejected: rows.length - saved, unwelcomed: mails.filter((m) => m.error).length };
          }
        input_transforms:
          rows: {type: javascript, expr: results.rows}
          mails: {type: javascript, expr: results.welcome}
