summary: Chase overdue invoices
schema:
  type: object
  required: [invoices, fee]
  properties:
    invoices:
      type: array
      items:
        type: string
    fee:
      type: integer
value:
  modules:
    - id: each
      value:
        type: forloopflow
        iterator: { type: javascript, expr: flow_input.invoices }
        skip_failures: false
        modules:
          - id: a
            value:
              type: script
              path: f/dunning/get_invoice
              input_transforms:
                id: { type: javascript, expr: flow_input.iter.value }
          - id: b
            summary: Remind the customer, and start over once if that fails
            value:
              type: forloopflow
              iterator: { type: javascript, expr: '[1, 2]' }
              parallel: false
              skip_failures: false
              modules:
                - id: customer
                  value:
                    type: script
                    path: f/dunning/get_customer
                    input_transforms:
                      id: { type: javascript, expr: results.a.customer }
                  continue_on_error: true
                - id: fee
                  value:
                    type: script
                    path: f/dunning/add_fee
                    input_transforms:
                      invoice: { type: javascript, expr: results.a.id }
                      fee: { type: javascript, expr: flow_input.fee }
                  skip_if:
                    expr: '!!results.customer.error || !!results.customer.opted_out || results.a.days_late <= 30'
                  continue_on_error: true
                - id: plan
                  value:
                    type: rawscript
                    language: bun
                    content: |
                      export async function main(invoice: any, customer: any, fee: any) {
                        const fail = (message: string) =>
                          ({ go: false, ok: false, addresses: [], outcome: { error: { message } } });
                        if (customer.error) return fail(customer.error.message);
                        if (customer.opted_out) return { go: false, ok: true, addresses: [], outcome: customer };
                        if (fee?.error) return fail(fee.error.message);
                        if (!Array.isArray(customer.addresses)) {
                          const found = JSON.stringify(customer.addresses ?? null);
                          return fail(`Expected an array value in the iterator expression, found: ${found}`);
                        }
                        return {
                          go: true,
                          addresses: customer.addresses,
                          cents: fee?.total ?? invoice.cents,
                          tone: fee?.total ? "firm" : null,
                        };
                      }
                    input_transforms:
                      invoice: { type: javascript, expr: results.a }
                      customer: { type: javascript, expr: results.customer }
                      fee: { type: javascript, expr: previous_result }
                - id: deliver
                  value:
                    type: forloopflow
                    iterator: { type: javascript, expr: results.plan.addresses }
                    parallel: false
                    skip_failures: false
                    modules:
                      - id: send
                        value:
                          type: script
                          path: f/dunning/send
                          input_transforms:
                            to: { type: javascript, expr: flow_input.iter.value }
                            invoice: { type: javascript, expr: results.a.id }
                            cents: { type: javascript, expr: results.plan.cents }
                            attempt: { type: javascript, expr: flow_input.iter.index + 1 }
                            tone: { type: javascript, expr: results.plan.tone }
                        continue_on_error: true
                      - id: sent
                        value:
                          type: rawscript
                          language: bun
                          content: |
                            export async function main(mail: any) {
                              return { delivered: !!mail?.delivered, failure: mail?.error ?? null };
                            }
                          input_transforms:
                            mail: { type: javascript, expr: previous_result }
                        stop_after_if:
                          expr: result.delivered || !!result.failure
                          skip_if_stopped: false
                - id: tally
                  value:
                    type: rawscript
                    language: bun
                    content: |
                      export async function main(plan: any, sent: any) {
                        if (!plan.go) return plan;
                        const mails = Array.isArray(sent) ? sent : [];
                        const failure = mails.find((m) => m.failure)?.failure;
                        if (failure) return { go: false, ok: false, outcome: { error: { message: failure.message } } };
                        return { go: true, mails: mails.length, reached: mails.some((m) => m.delivered) };
                      }
                    input_transforms:
                      plan: { type: javascript, expr: results.plan }
                      sent: { type: javascript, expr: results.deliver }
                - id: mark
                  value:
                    type: script
                    path: f/dunning/mark
                    input_transforms:
                      invoice: { type: javascript, expr: results.a.id }
                      mails: { type: javascript, expr: results.tally.mails }
                      reached: { type: javascript, expr: results.tally.reached }
                  skip_if:
                    expr: '!results.tally.go'
                  continue_on_error: true
                - id: attempted
                  value:
                    type: rawscript
                    language: bun
                    content: |
                      export async function main(tally: any, mark: any) {
                        if (!tally.go) return { ok: tally.ok, outcome: tally.outcome };
                        if (mark?.error) return { ok: false, outcome: { error: { message: mark.error.message } } };
                        return { ok: true, outcome: mark };
                      }
                    input_transforms:
                      tally: { type: javascript, expr: results.tally }
                      mark: { type: javascript, expr: previous_result }
                  stop_after_if:
                    expr: result.ok
                    skip_if_stopped: false
          - id: c
            value:
              type: script
              path: f/dunning/log
              input_transforms:
                invoice: { type: javascript, expr: results.a.id }
                outcome:
                  type: javascript
                  expr: 'previous_result[previous_result.length - 1].outcome'
            stop_after_if:
              expr: result.includes('frozen')
              skip_if_stopped: false
  failure_module:
    id: failure
    value:
      type: script
      path: f/dunning/page
      input_transforms:
        message: { type: javascript, expr: error.message }
