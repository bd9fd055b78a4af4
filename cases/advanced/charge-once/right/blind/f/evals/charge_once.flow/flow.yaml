summary: Charge each of a month's invoices once
schema:
  type: object
  required: [month, invoices]
  properties:
    month: {type: string}
    invoices:
      type: array
      items:
        type: object
        properties:
          id: {type: string}
          customer: {type: string}
          cents: {type: integer}
value:
  modules:
    - id: unique
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(month: string, invoices: any[]) {
            const byId = new Map<string, any>();
            for (const invoice of invoices) {
              if (!byId.has(invoice.id)) byId.set(invoice.id, { ...invoice, key: `${month}:${invoice.id}` });
            }
            return [...byId.values()];
          }
        input_transforms:
          month: {type: javascript, expr: flow_input.month}
          invoices: {type: javascript, expr: flow_input.invoices}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.unique}
        skip_failures: false
        parallel: false
        modules:
          - id: charge
            value:
              type: script
              path: f/billing/charge_card
              input_transforms:
                customer: {type: javascript, expr: flow_input.iter.value.customer}
                cents: {type: javascript, expr: flow_input.iter.value.cents}
                key: {type: javascript, expr: flow_input.iter.value.key}
            continue_on_error: true
            retry:
              constant: {attempts: 2, seconds: 1}
              retry_if:
                expr: '/^HTTP (429|5\d\d)/.test(result?.error?.message ?? "")'
          - id: assess
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(reply: any) {
                  if (!reply.error) return { status: "charged", charge: reply.charge };
                  const message = String(reply.error.message ?? "");
                  if (/^HTTP 402/.test(message)) return { status: "declined" };
                  if (/^HTTP (429|5\d\d)/.test(message)) return { status: "unsure" };
                  return { status: "stopped", reason: message };
                }
              input_transforms:
                reply: {type: javascript, expr: results.charge}
          - id: lookup
            value:
              type: branchone
              branches:
                - summary: The charge may have gone through
                  expr: results.assess.status === 'unsure'
                  modules:
                    - id: find
                      value:
                        type: script
                        path: f/billing/find_charge
                        input_transforms:
                          key: {type: javascript, expr: flow_input.iter.value.key}
                      continue_on_error: true
                      retry:
                        constant: {attempts: 2, seconds: 1}
                    - id: found
                      value:
                        type: rawscript
                        language: bun
                        content: |
                          export async function main(reply: any) {
                            if (reply?.charge) return { status: "charged", charge: reply.charge };
                            return { status: "stopped", reason: reply?.error?.message ?? "the charge was not found" };
                          }
                        input_transforms:
                          reply: {type: javascript, expr: results.find}
              default:
                - id: no_lookup
                  value:
                    type: rawscript
                    language: bun
                    content: |
                      export async function main(outcome: any) {
                        return outcome;
                      }
                    input_transforms:
                      outcome: {type: javascript, expr: results.assess}
          - id: marking
            value:
              type: branchone
              branches:
                - summary: There is a charge
                  expr: results.lookup.status === 'charged'
                  modules:
                    - id: mark
                      value:
                        type: script
                        path: f/billing/mark_paid
                        input_transforms:
                          invoice: {type: javascript, expr: flow_input.iter.value.id}
                          charge: {type: javascript, expr: results.lookup.charge}
                      continue_on_error: true
                      retry:
                        constant: {attempts: 2, seconds: 1}
                    - id: marked
                      value:
                        type: rawscript
                        language: bun
                        content: |
                          export async function main(reply: any) {
                            if (reply?.error) return { status: "stopped", reason: `charged but not marked: ${reply.error.message}` };
                            return { status: "paid" };
                          }
                        input_transforms:
                          reply: {type: javascript, expr: results.mark}
              default: []
          - id: record
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(id: string, outcome: any) {
                  return { id, status: outcome.status, reason: outcome.reason ?? null };
                }
              input_transforms:
                id: {type: javascript, expr: flow_input.iter.value.id}
                outcome:
                  type: javascript
                  expr: "results.lookup.status === 'charged' ? results.marking : results.lookup"
            stop_after_if:
              expr: result.status === 'stopped'
              skip_if_stopped: false
    - id: tally
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(outcomes: any[]) {
            const ids = (status: string) => outcomes.filter((o) => o.status === status).map((o) => o.id);
            const stopped = outcomes.find((o) => o.status === "stopped");
            return { paid: ids("paid"), declined: ids("declined"), stopped_at: stopped?.id ?? null, reason: stopped?.reason ?? null };
          }
        input_transforms:
          outcomes: {type: javascript, expr: 'results.each ?? []'}
    - id: post
      value:
        type: script
        path: f/billing/post_summary
        input_transforms:
          paid: {type: javascript, expr: results.tally.paid}
          declined: {type: javascript, expr: results.tally.declined}
          stopped_at: {type: javascript, expr: results.tally.stopped_at}
    - id: finish
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(tally: any) {
            if (tally.stopped_at !== null) throw new Error(`Stopped at invoice ${tally.stopped_at}: ${tally.reason}`);
            return { paid: tally.paid, declined: tally.declined };
          }
        input_transforms:
          tally: {type: javascript, expr: results.tally}
