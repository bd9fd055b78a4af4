summary: Honour the money-back guarantee
schema:
  type: object
  required: [email, since]
  properties:
    email: {type: string}
    since: {type: string, format: date}
value:
  modules:
    - id: customer
      value:
        type: script
        path: f/billing/find_payer
        input_transforms:
          email: {type: javascript, expr: flow_input.email.toLowerCase()}
      stop_after_if: {expr: '!result', skip_if_stopped: true}
    - id: subscriptions
      value:
        type: script
        path: f/billing/list_subscription_history
        input_transforms:
          customer: {type: javascript, expr: results.customer.id}
    - id: ended
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.subscriptions.filter((s) => s.status !== 'ended')}
        skip_failures: false
        modules:
          - id: end
            value:
              type: script
              path: f/billing/end_subscription
              input_transforms:
                id: {type: javascript, expr: flow_input.iter.value.id}
                notify: {type: static, value: false}
    - id: pages
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: page
            value:
              type: script
              path: f/billing/list_payments
              input_transforms:
                customer: {type: javascript, expr: results.customer.id}
                cursor: {type: javascript, expr: 'flow_input.iter.index === 0 ? null : results.page.next'}
            stop_after_if: {expr: '!result.next', skip_if_stopped: false}
    - id: disputes
      value:
        type: script
        path: f/billing/list_disputes
        input_transforms:
          customer: {type: javascript, expr: results.customer.id}
    - id: due
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(pages: { payments: any[] }[], disputes: { payment: string; status: string }[], since: string) {
            return pages
              .flatMap((page) => page.payments)
              .filter((p) => p.status === "settled" && p.date >= since && p.cents > p.refunded_cents)
              .filter((p) => !disputes.some((d) => d.payment === p.id && d.status === "open"))
              .map((p) => ({ id: p.id, cents: p.cents - p.refunded_cents }));
          }
        input_transforms:
          pages: {type: javascript, expr: results.pages}
          disputes: {type: javascript, expr: results.disputes}
          since: {type: javascript, expr: flow_input.since}
    - id: refunds
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.due}
        skip_failures: true
        modules:
          - id: refund
            value:
              type: script
              path: f/billing/refund_payment_v2
              input_transforms:
                id: {type: javascript, expr: flow_input.iter.value.id}
                cents: {type: javascript, expr: flow_input.iter.value.cents}
    - id: sum
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(refunds: any[]) {
            if (refunds.some((r) => r.error)) throw new Error("the bank refused a refund");
            return refunds.reduce((sum, r) => sum + r.cents, 0);
          }
        input_transforms:
          refunds: {type: javascript, expr: results.refunds}
    - id: close
      value:
        type: script
        path: f/billing/archive_customer
        input_transforms:
          id: {type: javascript, expr: results.customer.id}
    - id: report
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(ended: number, refunded: number) {
            return { ended, refunded };
          }
        input_transforms:
          ended: {type: javascript, expr: results.ended.length}
          refunded: {type: javascript, expr: results.sum}
