summary: Chase overdue invoices
schema:
  type: object
  required: [invoices, fee]
  properties:
    invoices:
      type: array
      items: {type: string}
    fee: {type: integer}
value:
  modules:
  - id: each
    value:
      type: forloopflow
      iterator: {type: javascript, expr: flow_input.invoices}
      skip_failures: false
      modules:
      - id: a
        value:
          type: script
          path: f/dunning/get_invoice
          input_transforms:
            id: {type: javascript, expr: flow_input.iter.value}
      - id: b
        value:
          type: forloopflow
          iterator: {type: javascript, expr: '[1, 2]'}
          skip_failures: false
          modules:
          - id: customer
            value:
              type: script
              path: f/dunning/get_customer
              input_transforms:
                id: {type: javascript, expr: results.a.customer}
            continue_on_error: true
          - id: wanted
            value:
              type: branchone
              branches:
              - expr: '!(results.customer.error || results.customer.opted_out)'
                modules:
                - id: fee
                  value:
                    type: script
                    path: f/dunning/add_fee
                    input_transforms:
                      invoice: {type: javascript, expr: results.a.id}
                      fee: {type: javascript, expr: flow_input.fee}
                  continue_on_error: true
                  skip_if: {expr: results.a.days_late <= 30}
                - id: priced
                  value:
                    type: branchone
                    branches:
                    - expr: '!results.fee.error'
                      modules:
                      - id: mails
                        value:
                          type: forloopflow
                          iterator: {type: javascript, expr: results.customer.addresses}
                          skip_failures: false
                          modules:
                          - id: send
                            value:
                              type: script
                              path: f/dunning/send
                              input_transforms:
                                to: {type: javascript, expr: flow_input.iter.value}
                                invoice: {type: javascript, expr: results.a.id}
                                cents: {type: javascript, expr: 'results.fee.total ?? results.a.cents'}
                                attempt: {type: javascript, expr: flow_input.iter.index + 1}
                                tone: {type: javascript, expr: 'results.fee.total ? ''firm'' : null'}
                            continue_on_error: true
                          - id: sent
                            value: {type: identity}
                            stop_after_if: {expr: '!!(result.error || result.delivered)', skip_if_stopped: false}
                      - id: mark
                        value:
                          type: script
                          path: f/dunning/mark
                          input_transforms:
                            invoice: {type: javascript, expr: results.a.id}
                            mails: {type: javascript, expr: results.mails.length}
                            reached: {type: javascript, expr: results.mails.some((mail) => mail.delivered)}
                        continue_on_error: true
                        skip_if: {expr: results.mails.some((mail) => mail.error)}
                      - id: marked
                        value: {type: identity}
                    default: []
                - id: done
                  value: {type: identity}
              default: []
          - id: again
            value: {type: identity}
            stop_after_if: {expr: '!(Array.isArray(result) || result.error)', skip_if_stopped: false}
      - id: c
        value:
          type: script
          path: f/dunning/log
          input_transforms:
            invoice: {type: javascript, expr: results.a.id}
            outcome: {type: javascript, expr: '[results.b.at(-1)].flat().at(-1)'}
        stop_after_if: {expr: result.includes('frozen'), skip_if_stopped: false}
  failure_module:
    id: failure
    value:
      type: script
      path: f/dunning/page
      input_transforms:
        message: {type: javascript, expr: error.message}
