summary: Work through a mailbox of invoices
schema:
  type: object
  required: [mailbox]
  properties:
    mailbox: {type: string}
value:
  modules:
    - id: mails
      value:
        type: script
        path: f/inbox/list_mails
        input_transforms:
          mailbox: {type: javascript, expr: flow_input.mailbox}
    - id: each_mail
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.mails}
        skip_failures: true
        modules:
          - id: attachment
            value:
              type: script
              path: f/inbox/get_attachment
              input_transforms:
                mail: {type: javascript, expr: flow_input.iter.value}
            continue_on_error: true
          - id: attachment_failed
            value:
              type: branchone
              branches:
                - expr: results.attachment.error
                  modules:
                    - id: attachment_reply
                      value:
                        type: script
                        path: f/inbox/reply
                        input_transforms:
                          mail: {type: javascript, expr: flow_input.iter.value}
                          reason: {type: javascript, expr: results.attachment.error.message}
                    - id: attachment_give_up
                      value:
                        type: rawscript
                        language: bun
                        content: |
                          export async function main() {
                            throw new Error("the mail was not booked");
                          }
                        input_transforms: {}
              default: []
          - id: has_file
            value:
              type: branchone
              branches:
                - expr: results.attachment.file !== null
                  modules:
                    - id: scan
                      value:
                        type: script
                        path: f/inbox/scan
                        input_transforms:
                          file: {type: javascript, expr: results.attachment.file}
                      continue_on_error: true
                    - id: scan_failed
                      value:
                        type: branchone
                        branches:
                          - expr: results.scan.error
                            modules:
                              - id: scan_reply
                                value:
                                  type: script
                                  path: f/inbox/reply
                                  input_transforms:
                                    mail: {type: javascript, expr: flow_input.iter.value}
                                    reason: {type: javascript, expr: results.scan.error.message}
                              - id: scan_give_up
                                value:
                                  type: rawscript
                                  language: bun
                                  content: |
                                    export async function main() {
                                      throw new Error("the mail was not booked");
                                    }
                                  input_transforms: {}
                        default: []
                    - id: book
                      value:
                        type: script
                        path: f/inbox/book
                        input_transforms:
                          number: {type: javascript, expr: results.scan.number}
                      continue_on_error: true
                    - id: book_failed
                      value:
                        type: branchone
                        branches:
                          - expr: results.book.error
                            modules:
                              - id: book_reply
                                value:
                                  type: script
                                  path: f/inbox/reply
                                  input_transforms:
                                    mail: {type: javascript, expr: flow_input.iter.value}
                                    reason: {type: javascript, expr: results.book.error.message}
                              - id: book_give_up
                                value:
                                  type: rawscript
                                  language: bun
                                  content: |
                                    export async function main() {
                                      throw new Error("the mail was not booked");
                                    }
                                  input_transforms: {}
                        default: []
              default: []
          - id: archive
            value:
              type: script
              path: f/inbox/archive
              input_transforms:
                mail: {type: javascript, expr: flow_input.iter.value}
                entry: {type: javascript, expr: 'results.attachment.file === null ? null : results.book.entry'}
    - id: report
      value:
        type: script
        path: f/inbox/report
        input_transforms:
          archived: {type: javascript, expr: 'results.each_mail.flatMap(m => m.archived ?? [])'}
  failure_module:
    id: failure
    value:
      type: script
      path: f/inbox/flag
      input_transforms:
        mail: {type: javascript, expr: 'flow_input.iter?.value ?? null'}
