summary: Work through a mailbox of invoices
schema:
  type: object
  required:
    - mailbox
  properties:
    mailbox:
      type: string
value:
  modules:
    - id: mails
      value:
        type: script
        path: f/inbox/list_mails
        input_transforms:
          mailbox:
            type: javascript
            expr: flow_input.mailbox
    - id: each_mail
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.mails
        skip_failures: true
        modules:
          - id: attachment
            continue_on_error: true
            value:
              type: script
              path: f/inbox/get_attachment
              input_transforms:
                mail:
                  type: javascript
                  expr: flow_input.iter.value
          - id: scan
            summary: Scan the attachment, if there is one
            continue_on_error: true
            skip_if:
              expr: '!!results.attachment?.error || results.attachment?.file === null'
            value:
              type: script
              path: f/inbox/scan
              input_transforms:
                file:
                  type: javascript
                  expr: results.attachment?.file
          - id: book
            summary: Book the invoice, if one was scanned
            continue_on_error: true
            skip_if:
              expr: '!!results.attachment?.error || results.attachment?.file === null || !!results.scan?.error'
            value:
              type: script
              path: f/inbox/book
              input_transforms:
                number:
                  type: javascript
                  expr: results.scan?.number
          - id: reply
            summary: Tell the sender, if fetching, scanning or booking failed
            continue_on_error: true
            skip_if:
              expr: '!(results.attachment?.error || results.scan?.error || results.book?.error)'
            value:
              type: script
              path: f/inbox/reply
              input_transforms:
                mail:
                  type: javascript
                  expr: flow_input.iter.value
                reason:
                  type: javascript
                  expr: (results.attachment?.error || results.scan?.error || results.book?.error)?.message
          - id: archive
            summary: Archive the mail, unless fetching, scanning or booking failed
            skip_if:
              expr: '!!(results.attachment?.error || results.scan?.error || results.book?.error)'
            value:
              type: script
              path: f/inbox/archive
              input_transforms:
                mail:
                  type: javascript
                  expr: flow_input.iter.value
                entry:
                  type: javascript
                  expr: results.book?.entry
    - id: report
      value:
        type: script
        path: f/inbox/report
        input_transforms:
          archived:
            type: javascript
            expr: results.each_mail.flatMap(m => m.archived ?? [])
  failure_module:
    id: failure
    value:
      type: script
      path: f/inbox/flag
      input_transforms:
        mail:
          type: javascript
          expr: flow_input.iter?.value ?? null
