summary: Refund a ticket, with tiered approvals
schema:
  type: object
  required: [ticket, cents]
  properties:
    ticket:
      type: string
    cents:
      type: integer
      minimum: 1
value:
  modules:
    - id: payments
      value:
        type: script
        path: f/support/list_payments
        input_transforms:
          ticket: { type: javascript, expr: flow_input.ticket }
    - id: plan
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(payments: any[], cents: number) {
            if (!Number.isInteger(cents) || cents <= 0) throw new Error("cents must be a positive whole number");
            const open = [...payments]
              .sort((a, b) => Date.parse(a.paid_at) - Date.parse(b.paid_at))
              .map((p) => ({ id: p.id, left: p.cents - (p.refunded_cents ?? 0) }))
              .filter((p) => p.left > 0);
            const earlier = payments.reduce((sum, p) => sum + (p.refunded_cents ?? 0), 0);
            const amount = Math.min(cents, open.reduce((sum, p) => sum + p.left, 0));
            return { open, earlier, amount, outcome: amount > 0 ? "refunded" : "rejected", approved_by: [] };
          }
        input_transforms:
          payments: { type: javascript, expr: results.payments }
          cents: { type: javascript, expr: flow_input.cents }
    - id: leads
      value:
        type: branchone
        branches:
          - summary: Over 5000
            expr: results.plan.outcome === 'refunded' && results.plan.amount + results.plan.earlier > 5000
            modules:
              - id: ask_leads
                value:
                  type: script
                  path: f/support/ask_approvers
                  input_transforms:
                    ticket: { type: javascript, expr: flow_input.ticket }
                    team: { type: static, value: leads }
                    cents: { type: javascript, expr: results.plan.amount }
                suspend: &approval
                  required_events: 1
                  timeout: 86400
                  continue_on_disapprove_timeout: true
                  resume_form:
                    schema:
                      type: object
                      required: []
                      order: [cents]
                      properties:
                        cents:
                          type: integer
                          minimum: 0
                          description: A lower amount, if you want one
              - id: leads_answer
                value:
                  type: rawscript
                  language: bun
                  content: &read_answer |
                    export async function main(state: any, answer: any, names: any) {
                      if (answer?.error) {
                        const expired = answer.error.name === "SuspendedTimedOut" || /^timed out/i.test(answer.error.message ?? "");
                        return { ...state, outcome: expired ? "expired" : "rejected", approved_by: [] };
                      }
                      let amount = state.amount;
                      if (answer?.cents != null && answer.cents !== "") {
                        const lower = Math.floor(Number(answer.cents));
                        if (Number.isNaN(lower)) throw new Error("The approved cents are not a number");
                        amount = Math.min(amount, lower);
                      }
                      if (amount <= 0) return { ...state, amount: 0, outcome: "rejected", approved_by: [] };
                      return { ...state, amount, approved_by: [...state.approved_by, ...(names ?? []).slice(0, 1)] };
                    }
                  input_transforms:
                    state: { type: javascript, expr: results.plan }
                    answer: { type: javascript, expr: resume }
                    names: { type: javascript, expr: approvers }
        default:
          - id: no_leads
            value:
              type: rawscript
              language: bun
              content: &keep |
                export async function main(state: any) {
                  return state;
                }
              input_transforms:
                state: { type: javascript, expr: results.plan }
    - id: finance
      value:
        type: branchone
        branches:
          - summary: Still over 50000
            expr: results.leads.outcome === 'refunded' && results.leads.amount + results.leads.earlier > 50000
            modules:
              - id: ask_finance
                value:
                  type: script
                  path: f/support/ask_approvers
                  input_transforms:
                    ticket: { type: javascript, expr: flow_input.ticket }
                    team: { type: static, value: finance }
                    cents: { type: javascript, expr: results.leads.amount }
                suspend: *approval
              - id: finance_answer
                value:
                  type: rawscript
                  language: bun
                  content: *read_answer
                  input_transforms:
                    state: { type: javascript, expr: results.leads }
                    answer: { type: javascript, expr: resume }
                    names: { type: javascript, expr: approvers }
        default:
          - id: no_finance
            value:
              type: rawscript
              language: bun
              content: *keep
              input_transforms:
                state: { type: javascript, expr: results.leads }
    - id: pay
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: "results.finance.outcome === 'refunded' ? results.finance.open : []"
        modules:
          - id: share
            value:
              type: rawscript
              language: bun
              content: |
                function split(owed: number, payments: any[]) {
                  const total = payments.reduce((sum, p) => sum + p.left, 0);
                  const amount = Math.min(owed, total);
                  const rows = payments.map((p, i) => {
                    const product = BigInt(amount) * BigInt(p.left);
                    return { i, cents: Number(product / BigInt(total)), rest: Number(product % BigInt(total)) };
                  });
                  const odd = amount - rows.reduce((sum, r) => sum + r.cents, 0);
                  for (const r of [...rows].sort((a, b) => b.rest - a.rest || a.i - b.i).slice(0, odd)) r.cents++;
                  return rows.map((r) => r.cents);
                }

                export async function main(decision: any, index: number, before: any) {
                  const state = before ?? { owed: decision.amount, refunds: [], shares: null };
                  // There are no shares at the start and after a closed card.
                  const [cents, ...shares] = state.shares ?? split(state.owed, decision.open.slice(index));
                  return { payment: decision.open[index].id, cents, shares, owed: state.owed, refunds: state.refunds };
                }
              input_transforms:
                decision: { type: javascript, expr: results.finance }
                index: { type: javascript, expr: flow_input.iter.index }
                before:
                  type: javascript
                  expr: "flow_input.iter.index > 0 ? results.record : null"
          - id: refund
            continue_on_error: true
            skip_if:
              expr: results.share.cents === 0
            value:
              type: script
              path: f/support/refund
              input_transforms:
                payment: { type: javascript, expr: results.share.payment }
                cents: { type: javascript, expr: results.share.cents }
          - id: record
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(share: any, reply: any) {
                  const { payment, cents, shares, owed, refunds } = share;
                  if (cents === 0) return { owed, refunds, shares };
                  if (reply?.error) {
                    const message = String(reply.error.message ?? "The refund failed");
                    if (!message.includes("the card is closed")) throw new Error(message);
                    return { owed, refunds, shares: null };
                  }
                  return { owed: owed - cents, refunds: [...refunds, { payment, cents }], shares };
                }
              input_transforms:
                share: { type: javascript, expr: results.share }
                reply: { type: javascript, expr: results.refund }
    - id: totals
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(decision: any, rounds: any) {
            if (decision.outcome !== "refunded") return { outcome: decision.outcome, refunds: [], credit: 0, approved_by: [] };
            const last = rounds.at(-1);
            return { outcome: "refunded", refunds: last.refunds, credit: last.owed, approved_by: decision.approved_by };
          }
        input_transforms:
          decision: { type: javascript, expr: results.finance }
          rounds: { type: javascript, expr: results.pay }
    - id: credit
      skip_if:
        expr: results.totals.credit === 0
      value:
        type: script
        path: f/support/give_credit
        input_transforms:
          ticket: { type: javascript, expr: flow_input.ticket }
          cents: { type: javascript, expr: results.totals.credit }
    - id: tell
      value:
        type: script
        path: f/support/tell_customer
        input_transforms:
          ticket: { type: javascript, expr: flow_input.ticket }
          outcome: { type: javascript, expr: results.totals.outcome }
    - id: finish
      value:
        type: rawscript
        language: bun
        content: *keep
        input_transforms:
          state: { type: javascript, expr: results.totals }
