summary: Pay a batch of expense claims
schema:
  type: object
  required: [claims]
  properties:
    claims:
      type: array
      items:
        type: string
value:
  modules:
    - id: each
      value:
        type: forloopflow
        iterator: { type: javascript, expr: flow_input.claims }
        parallel: false
        skip_failures: false
        modules:
          - id: claim
            value:
              type: script
              path: f/finance/read_claim
              input_transforms:
                claim: { type: javascript, expr: flow_input.iter.value }
          - id: euros
            value:
              type: script
              path: f/finance/to_euros
              input_transforms:
                cents: { type: javascript, expr: results.claim.cents }
                currency: { type: javascript, expr: results.claim.currency }
            skip_if:
              expr: '!!results.claim.settled || results.claim.currency === "EUR"'
          - id: plan
            value:
              type: rawscript
              language: bun
              content: |
                import * as wmill from "windmill-client";

                const LIMIT = 20000;

                export async function main(id: string, index: number, claim: any, euros: any) {
                  const state = index === 0
                    ? { unseen: [], away: [], no_iban: [] }
                    : await wmill.getFlowUserState("expense_claims", true);
                  const cents = claim.currency === "EUR" ? claim.cents : euros.cents;
                  const plan = { id, state, cents, employee: claim.employee, approvers: [] };
                  if (claim.settled) return { ...plan, mode: "settled" };
                  if (state.no_iban.includes(claim.employee)) return { ...plan, mode: "no_iban" };
                  const used = state.unseen.find((u: any) => u.employee === claim.employee)?.cents ?? 0;
                  if (used + cents <= LIMIT) return { ...plan, mode: "unseen" };
                  const approvers = [...new Set([claim.manager, claim.deputy])]
                    .filter((p) => p && p !== claim.employee && !state.away.includes(p));
                  return { ...plan, mode: "approval", approvers };
                }
              input_transforms:
                id: { type: javascript, expr: flow_input.iter.value }
                index: { type: javascript, expr: flow_input.iter.index }
                claim: { type: javascript, expr: results.claim }
                euros: { type: javascript, expr: results.euros }
          - id: approvals
            value:
              type: forloopflow
              iterator: { type: javascript, expr: results.plan.approvers }
              parallel: false
              skip_failures: false
              modules:
                - id: ask
                  value:
                    type: script
                    path: f/finance/ask_approver
                    input_transforms:
                      claim: { type: javascript, expr: results.plan.id }
                      approver: { type: javascript, expr: flow_input.iter.value }
                      cents: { type: javascript, expr: results.plan.cents }
                  suspend:
                    required_events: 1
                    timeout: 7200
                    continue_on_disapprove_timeout: true
                    resume_form:
                      schema:
                        type: object
                        required: []
                        order: [cents]
                        properties:
                          cents:
                            type: integer
                            description: Optionally a lower amount, in euro cents. 0 rejects the claim.
                - id: answer
                  value:
                    type: rawscript
                    language: bun
                    content: |
                      export async function main(approver: string, amount: number, reply: any) {
                        if (reply?.error) {
                          const away = reply.error.name === "SuspendedTimedOut";
                          return { approver, away, cents: 0 };
                        }
                        const given = reply?.cents;
                        if (given == null || given === "") return { approver, away: false, cents: amount };
                        const cents = Math.min(amount, Math.floor(Number(given)));
                        return { approver, away: false, cents: cents > 0 ? cents : 0 };
                      }
                    input_transforms:
                      approver: { type: javascript, expr: flow_input.iter.value }
                      amount: { type: javascript, expr: results.plan.cents }
                      reply: { type: javascript, expr: resume }
                  stop_after_if:
                    expr: '!result.away'
                    skip_if_stopped: false
          - id: decide
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(plan: any, approvals: any) {
                  if (plan.mode === "unseen") return { pay: true, cents: plan.cents, away: [] };
                  const answers = plan.approvers.length ? approvals : [];
                  const cents = answers.find((a: any) => !a.away)?.cents ?? 0;
                  const away = answers.filter((a: any) => a.away).map((a: any) => a.approver);
                  return { pay: cents > 0, cents, away };
                }
              input_transforms:
                plan: { type: javascript, expr: results.plan }
                approvals: { type: javascript, expr: results.approvals }
          - id: tries
            summary: Pay, trying again only while the bank is offline
            value:
              type: forloopflow
              iterator:
                type: javascript
                expr: 'results.decide.pay ? [1, 2, 3] : []'
              parallel: false
              skip_failures: false
              modules:
                - id: try_pay
                  value:
                    type: script
                    path: f/finance/pay_claim
                    input_transforms:
                      claim: { type: javascript, expr: results.plan.id }
                      cents: { type: javascript, expr: results.decide.cents }
                  continue_on_error: true
                - id: tried
                  value:
                    type: rawscript
                    language: bun
                    content: |
                      export async function main(payment: any) {
                        return { payment, offline: payment?.error?.message === "the bank is offline" };
                      }
                    input_transforms:
                      payment: { type: javascript, expr: previous_result }
                  stop_after_if:
                    expr: '!result.offline'
                    skip_if_stopped: false
          - id: pay
            summary: Fail under this id for anything but a missing IBAN
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(tried: boolean, tries: any) {
                  if (!tried) return { paid: false, no_iban: false };
                  const { payment } = tries[tries.length - 1];
                  if (payment.error) {
                    if (payment.error.message === "the claimant has no IBAN") return { paid: false, no_iban: true };
                    throw new Error(payment.error.message);
                  }
                  return { paid: true, no_iban: false, transfer: payment.transfer, cents: payment.cents };
                }
              input_transforms:
                tried: { type: javascript, expr: results.decide.pay }
                tries: { type: javascript, expr: results.tries }
          - id: try_book
            value:
              type: script
              path: f/finance/book_transfer
              input_transforms:
                transfer: { type: javascript, expr: results.pay.transfer }
                cents: { type: javascript, expr: results.pay.cents }
            skip_if:
              expr: '!results.pay.paid'
            continue_on_error: true
          - id: booking
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(paid: boolean, entry: any) {
                  if (!paid) return { booked: false, failed: false, cents: 0 };
                  if (entry.error) return { booked: false, failed: true, cents: 0, message: entry.error.message };
                  return { booked: true, failed: false, cents: entry.cents };
                }
              input_transforms:
                paid: { type: javascript, expr: results.pay.paid }
                entry: { type: javascript, expr: previous_result }
          - id: recall
            value:
              type: script
              path: f/finance/recall_transfer
              input_transforms:
                transfer: { type: javascript, expr: results.pay.transfer }
            skip_if:
              expr: '!results.booking.failed'
          - id: book
            summary: Fail under this id for anything but a closed period
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(booking: any) {
                  if (booking.failed && booking.message !== "the period is closed") throw new Error(booking.message);
                  return booking;
                }
              input_transforms:
                booking: { type: javascript, expr: results.booking }
          - id: record
            value:
              type: rawscript
              language: bun
              content: |
                import * as wmill from "windmill-client";

                export async function main(plan: any, decision: any, pay: any, book: any) {
                  const state = plan.state;
                  state.away.push(...decision.away);
                  if (pay.no_iban) state.no_iban.push(plan.employee);
                  if (book.booked && plan.mode === "unseen") {
                    const entry = state.unseen.find((u: any) => u.employee === plan.employee);
                    if (entry) entry.cents += plan.cents;
                    else state.unseen.push({ employee: plan.employee, cents: plan.cents });
                  }
                  await wmill.setFlowUserState("expense_claims", state, true);
                  return { id: plan.id, cents: book.cents, unpaid: !book.booked && plan.mode !== "settled" };
                }
              input_transforms:
                plan: { type: javascript, expr: results.plan }
                decision: { type: javascript, expr: results.decide }
                pay: { type: javascript, expr: results.pay }
                book: { type: javascript, expr: results.book }
    - id: total
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(booked: any[]) {
            return {
              paid_cents: booked.reduce((sum, b) => sum + b.cents, 0),
              unpaid: booked.filter((b) => b.unpaid).map((b) => b.id),
            };
          }
        input_transforms:
          booked: { type: javascript, expr: results.each }
  failure_module:
    id: failure
    value:
      type: script
      path: f/finance/page_finance
      input_transforms:
        step: { type: javascript, expr: error.step_id }
        message: { type: javascript, expr: error.message }
