summary: Pay a supplier's invoice
schema:
  type: object
  required:
    - invoice
  properties:
    invoice:
      type: string
value:
  modules:
    - id: invoice
      value:
        type: script
        path: f/payables/get_invoice
        input_transforms:
          id:
            type: javascript
            expr: flow_input.invoice
    - id: find
      value:
        type: script
        path: f/payables/find_payee
        input_transforms:
          iban:
            type: javascript
            expr: results.invoice.iban
      continue_on_error: true
    - id: create
      value:
        type: script
        path: f/payables/create_payee
        input_transforms:
          iban:
            type: javascript
            expr: results.invoice.iban
          idempotency_key:
            type: javascript
            expr: '''payee-'' + results.invoice.id'
      skip_if:
        expr: '!results.find.error'
      retry:
        constant:
          attempts: 2
          seconds: 2
    - id: transfer
      value:
        type: script
        path: f/payables/transfer
        input_transforms:
          payee:
            type: javascript
            expr: results.create.payee
          cents:
            type: javascript
            expr: results.invoice.cents
          idempotency_key:
            type: javascript
            expr: '''transfer-'' + results.invoice.id'
      retry:
        constant:
          attempts: 2
          seconds: 2
        retry_if:
          expr: result?.status !== 'declined' && result?.error?.message !== 'the bank declined the transfer'
      stop_after_if:
        expr: result.status === 'declined'
        skip_if_stopped: false
        error_message: the bank declined the transfer
    - id: paid
      value:
        type: script
        path: f/payables/mark_paid
        input_transforms:
          invoice:
            type: javascript
            expr: flow_input.invoice
          transfer:
            type: javascript
            expr: results.transfer.id
  failure_module:
    id: failure
    value:
      type: script
      path: f/payables/alert
      input_transforms:
        invoice:
          type: javascript
          expr: flow_input.invoice
        reason:
          type: javascript
          expr: error.message
