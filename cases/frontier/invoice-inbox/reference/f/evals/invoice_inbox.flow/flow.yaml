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
          - id: scan
            value:
              type: script
              path: f/inbox/scan
              input_transforms:
                file: {type: javascript, expr: results.attachment.file}
            continue_on_error: true
            skip_if: {expr: '!results.attachment.file'}
          - id: booked
            value:
              type: script
              path: f/inbox/book
              input_transforms:
                number: {type: javascript, expr: results.scan.number}
            continue_on_error: true
            skip_if: {expr: '!results.scan.number'}
          - id: refused
            value:
              type: branchone
              branches:
                - expr: results.booked.error
                  modules:
                    - id: reply
                      value:
                        type: script
                        path: f/inbox/reply
                        input_transforms:
                          mail: {type: javascript, expr: flow_input.iter.value}
                          reason: {type: javascript, expr: results.booked.error.message}
                      stop_after_if:
                        expr: 'true'
                        skip_if_stopped: false
                        error_message: the mail was not booked
              default: []
          - id: archive
            value:
              type: script
              path: f/inbox/archive
              input_transforms:
                mail: {type: javascript, expr: flow_input.iter.value}
                entry: {type: javascript, expr: results.booked.entry}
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
