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
      - id: history
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(tries: any) {
              return tries;
            }
          input_transforms:
            tries: {type: javascript, expr: 'flow_input.iter.index ? results.all : []'}
      - id: b
        value:
          type: forloopflow
          iterator: {type: javascript, expr: '[1, 2]'}
          skip_failures: false
          modules:
          - id: sofar
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(earlier: any, last: any) {
                  const tries = last ? [...earlier, last] : earlier;
                  return { tries, total: last?.total ?? null, bounced: tries.flatMap((t) => t.bounced) };
                }
              input_transforms:
                earlier: {type: javascript, expr: results.history}
                last: {type: javascript, expr: 'flow_input.iter.index ? results.tried : null'}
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
                  skip_if: {expr: results.sofar.total !== null || results.a.days_late <= 30}
                - id: priced
                  value:
                    type: branchone
                    branches:
                    - expr: '!results.fee.error'
                      modules:
                      - id: mails
                        value:
                          type: forloopflow
                          iterator: {type: javascript, expr: '((all, bounced) => all.filter((to) => !bounced.includes(to)))(results.customer.addresses,
                              results.sofar.bounced)'}
                          skip_failures: false
                          modules:
                          - id: send
                            value:
                              type: script
                              path: f/dunning/send
                              input_transforms:
                                to: {type: javascript, expr: flow_input.iter.value}
                                invoice: {type: javascript, expr: results.a.id}
                                cents: {type: javascript, expr: '(results.sofar.total ?? results.fee.total) ?? results.a.cents'}
                                attempt: {type: javascript, expr: flow_input.iter.index + 1}
                                tone: {type: javascript, expr: '(results.sofar.total ?? results.fee.total) ? ''firm'' : null'}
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
                      - id: mailed
                        value:
                          type: rawscript
                          language: bun
                          content: |
                            export async function main(addresses: any, sofar: any, fee: any, mails: any, mark: any) {
                              const bounce = mails.at(-1)?.error;
                              const left = addresses.filter((to) => !sofar.bounced.includes(to));
                              return { reply: bounce ? mails.at(-1) : mark, total: sofar.total ?? fee.total, bounced: bounce ? [left[mails.length - 1]] : [] };
                            }
                          input_transforms:
                            addresses: {type: javascript, expr: results.customer.addresses}
                            sofar: {type: javascript, expr: results.sofar}
                            fee: {type: javascript, expr: results.fee}
                            mails: {type: javascript, expr: results.mails}
                            mark: {type: javascript, expr: results.mark}
                    default: []
                - id: done
                  value: {type: identity}
              default: []
          - id: tried
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(got: any, sofar: any) {
                  return got.reply ? got : { reply: got, total: sofar.total, bounced: [] };
                }
              input_transforms:
                got: {type: javascript, expr: results.wanted}
                sofar: {type: javascript, expr: results.sofar}
            stop_after_if: {expr: '!result.reply.error', skip_if_stopped: false}
      - id: all
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(earlier: any, tries: any) {
              return earlier.concat(tries);
            }
          input_transforms:
            earlier: {type: javascript, expr: results.history}
            tries: {type: javascript, expr: results.b}
      - id: c
        value:
          type: script
          path: f/dunning/log
          input_transforms:
            invoice: {type: javascript, expr: results.a.id}
            outcome: {type: javascript, expr: results.b.at(-1).reply}
        stop_after_if: {expr: result.includes('frozen'), skip_if_stopped: false}
  failure_module:
    id: failure
    value:
      type: script
      path: f/dunning/page
      input_transforms:
        message: {type: javascript, expr: error.message}
