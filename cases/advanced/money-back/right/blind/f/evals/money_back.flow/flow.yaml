summary: Honour the money-back guarantee
schema:
  type: object
  required: [email, since]
  properties:
    email:
      type: string
      description: The billing address, in any letter case
    since:
      type: string
      format: date
      description: Payments made on this date or later are paid back
value:
  modules:
    - id: payer
      value:
        type: script
        path: f/billing/find_payer
        input_transforms:
          email: {type: javascript, expr: 'flow_input.email.trim().toLowerCase()'}
      stop_after_if:
        expr: '!result'
        skip_if_stopped: true
    - id: subscriptions
      value:
        type: script
        path: f/billing/list_subscription_history
        input_transforms:
          customer: {type: javascript, expr: results.payer.id}
    - id: end_all
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: "results.subscriptions.filter(s => s.status !== 'ended')"
        skip_failures: false
        parallel: false
        modules:
          - id: end_one
            value:
              type: script
              path: f/billing/end_subscription
              input_transforms:
                id: {type: javascript, expr: flow_input.iter.value.id}
                notify: {type: static, value: false}
    - id: pages
      summary: Read the payments back to the date
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: page
            value:
              type: script
              path: f/billing/list_payments
              input_transforms:
                customer: {type: javascript, expr: results.payer.id}
                cursor: {type: javascript, expr: 'results.scan?.next ?? null'}
          - id: scan
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(page: any, since: string) {
                  const payments = page.payments.filter((p: any) => p.date.slice(0, 10) >= since.slice(0, 10));
                  const next = page.next ?? null;
                  // Newest first: after one payment that is too old, all the rest are too.
                  return { payments, next, done: next === null || payments.length < page.payments.length };
                }
              input_transforms:
                page: {type: javascript, expr: results.page}
                since: {type: javascript, expr: flow_input.since}
            stop_after_if:
              expr: result.done
              skip_if_stopped: false
    - id: disputes
      value:
        type: script
        path: f/billing/list_disputes
        input_transforms:
          customer: {type: javascript, expr: results.payer.id}
    - id: owed
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(pages: any[], disputes: any[]) {
            const disputed = new Set(disputes.filter((d) => d.status === "open").map((d) => d.payment));
            return pages
              .flatMap((page) => page.payments)
              .filter((p) => p.status === "settled" && !disputed.has(p.id))
              .map((p) => ({ id: p.id, cents: p.cents - (p.refunded_cents ?? 0) }))
              .filter((p) => p.cents > 0);
          }
        input_transforms:
          pages: {type: javascript, expr: results.pages}
          disputes: {type: javascript, expr: results.disputes}
    - id: refund_all
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.owed}
        skip_failures: true
        parallel: false
        modules:
          - id: refund
            value:
              type: script
              path: f/billing/refund_payment_v2
              input_transforms:
                id: {type: javascript, expr: flow_input.iter.value.id}
                cents: {type: javascript, expr: flow_input.iter.value.cents}
    - id: tally
      summary: Fail, with the account still open, if a refund was refused
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(subscriptions: any[], owed: any[], refunds: any[]) {
            const refused = owed.filter((_, i) => !refunds[i] || refunds[i].error).map((p) => p.id);
            if (refused.length > 0) {
              throw new Error(`The bank refused to refund ${refused.join(", ")}. The account stays open.`);
            }
            return {
              ended: subscriptions.filter((s) => s.status !== "ended").length,
              refunded: refunds.reduce((sum, r) => sum + r.cents, 0),
            };
          }
        input_transforms:
          subscriptions: {type: javascript, expr: results.subscriptions}
          owed: {type: javascript, expr: results.owed}
          refunds: {type: javascript, expr: 'results.refund_all ?? []'}
    - id: archive
      value:
        type: script
        path: f/billing/archive_customer
        input_transforms:
          id: {type: javascript, expr: results.payer.id}
    - id: finish
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(tally: { ended: number; refunded: number }) {
            return tally;
          }
        input_transforms:
          tally: {type: javascript, expr: results.tally}
