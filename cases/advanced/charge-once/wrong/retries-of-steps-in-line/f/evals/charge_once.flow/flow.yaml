summary: Charge a month's invoices
schema:
  type: object
  required: [month, invoices]
  properties:
    month: {type: string}
    invoices: {type: array, items: {type: object}}
value:
  modules:
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: 'flow_input.invoices.filter((invoice, i, all) => all.findIndex(other => other.id === invoice.id) === i)'}
        skip_failures: false
        modules:
          - id: charge
            value:
              type: script
              path: f/billing/charge_card
              input_transforms:
                customer: {type: javascript, expr: flow_input.iter.value.customer}
                cents: {type: javascript, expr: flow_input.iter.value.cents}
                key: {type: javascript, expr: '`${flow_input.month}:${flow_input.iter.value.id}`'}
            retry:
              constant: {attempts: 2, seconds: 5}
              retry_if: {expr: /^HTTP (429|5)/.test(result.error.message)}
            continue_on_error: true
          - id: found
            value:
              type: script
              path: f/billing/find_charge
              input_transforms:
                key: {type: javascript, expr: '`${flow_input.month}:${flow_input.iter.value.id}`'}
            skip_if: {expr: '!/^HTTP (429|5)/.test(results.charge.error?.message ?? '''')'}
            retry:
              constant: {attempts: 2, seconds: 5}
            continue_on_error: true
          - id: mark
            value:
              type: script
              path: f/billing/mark_paid
              input_transforms:
                invoice: {type: javascript, expr: flow_input.iter.value.id}
                charge: {type: javascript, expr: results.found.charge}
            skip_if: {expr: '!results.found.charge'}
            retry:
              constant: {attempts: 2, seconds: 5}
            continue_on_error: true
          - id: verdict
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(id: any, charge: any, found: any, mark: any) {
                  if (charge.error?.message.startsWith("HTTP 402")) return { id, end: "declined" };
                  return { id, end: found.charge && !mark.error ? "paid" : "unsure" };
                }
              input_transforms:
                id: {type: javascript, expr: flow_input.iter.value.id}
                charge: {type: javascript, expr: results.charge}
                found: {type: javascript, expr: results.found}
                mark: {type: javascript, expr: results.mark}
            stop_after_if: {expr: result.end === 'unsure', skip_if_stopped: false}
    - id: tally
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(ends: any) {
            const ids = (end) => ends.filter((e) => e.end === end).map((e) => e.id);
            return { paid: ids("paid"), declined: ids("declined"), stopped_at: ids("unsure")[0] ?? null };
          }
        input_transforms:
          ends: {type: javascript, expr: results.each}
    - id: summary
      value:
        type: script
        path: f/billing/post_summary
        input_transforms:
          paid: {type: javascript, expr: results.tally.paid}
          declined: {type: javascript, expr: results.tally.declined}
          stopped_at: {type: javascript, expr: results.tally.stopped_at}
    - id: done
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(tally: any) {
            if (tally.stopped_at !== null) throw new Error(`stopped at ${tally.stopped_at}`);
            return { paid: tally.paid, declined: tally.declined };
          }
        input_transforms:
          tally: {type: javascript, expr: results.tally}
