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
      - id: known
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(bounced: any) {
              return bounced;
            }
          input_transforms:
            bounced: {type: javascript, expr: '[]'}
      - id: b
        value:
          type: forloopflow
          iterator: {type: javascript, expr: '[1, 2]'}
          skip_failures: false
          modules:
          - id: memory
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(index: any, last: any, bounced: any) {
                  return index ? { bounced: last.bounced, total: last.total } : { bounced, total: null };
                }
              input_transforms:
                index: {type: javascript, expr: flow_input.iter.index}
                last: {type: javascript, expr: 'flow_input.iter.index ? results.outcome : null'}
                bounced: {type: javascript, expr: results.known}
          - id: customer
            value:
              type: script
              path: f/dunning/get_customer
              input_transforms:
                id: {type: javascript, expr: results.a.customer}
            continue_on_error: true
          - id: fee
            value:
              type: script
              path: f/dunning/add_fee
              input_transforms:
                invoice: {type: javascript, expr: results.a.id}
                fee: {type: javascript, expr: flow_input.fee}
            continue_on_error: true
            skip_if: {expr: '!!(results.customer.error || results.customer.opted_out) || results.memory.total !== null || results.a.days_late <= 30'}
          - id: plan
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(memory: any, customer: any, fee: any) {
                  const stopped = customer.error || customer.opted_out ? customer : fee.error ? fee : null;
                  const addresses = stopped ? [] : customer.addresses.filter((to) => !memory.bounced.includes(to));
                  return { stopped, addresses, total: memory.total ?? fee.total ?? null };
                }
              input_transforms:
                memory: {type: javascript, expr: results.memory}
                customer: {type: javascript, expr: results.customer}
                fee: {type: javascript, expr: results.fee}
          - id: mails
            value:
              type: forloopflow
              iterator: {type: javascript, expr: results.plan.addresses}
              skip_failures: false
              modules:
              - id: send
                value:
                  type: script
                  path: f/dunning/send
                  input_transforms:
                    to: {type: javascript, expr: flow_input.iter.value}
                    invoice: {type: javascript, expr: results.a.id}
                    cents: {type: javascript, expr: 'results.plan.total ?? results.a.cents'}
                    attempt: {type: javascript, expr: flow_input.iter.index + 1}
                    tone: {type: javascript, expr: 'results.plan.total ? ''firm'' : null'}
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
            skip_if: {expr: '!!results.plan.stopped || results.mails.some((mail) => mail.error)'}
          - id: outcome
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(memory: any, plan: any, mails: any, mark: any) {
                  const bounced = memory.bounced.concat(plan.addresses.filter((_, i) => mails[i]?.error));
                  return { bounced, total: plan.total, reply: plan.stopped ?? mails.find((mail) => mail.error) ?? mark };
                }
              input_transforms:
                memory: {type: javascript, expr: results.memory}
                plan: {type: javascript, expr: results.plan}
                mails: {type: javascript, expr: results.mails}
                mark: {type: javascript, expr: results.mark}
            stop_after_if: {expr: '!result.reply.error', skip_if_stopped: false}
      - id: last
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(tries: any) {
              return tries.at(-1);
            }
          input_transforms:
            tries: {type: javascript, expr: results.b}
      - id: c
        value:
          type: script
          path: f/dunning/log
          input_transforms:
            invoice: {type: javascript, expr: results.a.id}
            outcome: {type: javascript, expr: results.last.reply}
        stop_after_if: {expr: result.includes('frozen'), skip_if_stopped: false}
  failure_module:
    id: failure
    value:
      type: script
      path: f/dunning/page
      input_transforms:
        message: {type: javascript, expr: error.message}
