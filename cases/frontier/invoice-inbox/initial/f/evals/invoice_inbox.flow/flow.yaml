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
          - id: booked
            value:
              type: flow
              path: f/inbox/book_mail
              input_transforms:
                mail: {type: javascript, expr: flow_input.iter.value}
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
