summary: Book the invoice in a mail
schema:
  type: object
  required: [mail]
  properties:
    mail: {type: string}
value:
  modules:
    - id: attachment
      value:
        type: script
        path: f/inbox/get_attachment
        input_transforms:
          mail: {type: javascript, expr: flow_input.mail}
      stop_after_if:
        expr: result.file === null
        skip_if_stopped: false
    - id: scan
      value:
        type: script
        path: f/inbox/scan
        input_transforms:
          file: {type: javascript, expr: results.attachment.file}
    - id: book
      value:
        type: script
        path: f/inbox/book
        input_transforms:
          number: {type: javascript, expr: results.scan.number}
  failure_module:
    id: failure
    value:
      type: script
      path: f/inbox/reply
      input_transforms:
        mail: {type: javascript, expr: flow_input.mail}
        reason: {type: javascript, expr: error.message}
