summary: Honour the money-back guarantee
schema:
  type: object
  required: [email, since]
  properties:
    email: {type: string}
    since: {type: string, format: date}
value:
  modules:
    - id: found
      value:
        type: script
        path: f/billing/find_customer_by_email
        input_transforms:
          email: {type: javascript, expr: flow_input.email}
      stop_after_if: {expr: result === null, skip_if_stopped: true}
    - id: customer
      value:
        type: script
        path: f/billing/get_customer
        input_transforms:
          id: {type: javascript, expr: results.found.id}
      stop_after_if: {expr: result.archived, skip_if_stopped: true}
    - id: settle
      value:
        type: rawscript
        language: bun
        content: |
          import * as wmill from "windmill-client";

          export async function main(customer: string, since: string) {
            const run = (name: string, args: object) => wmill.runScriptByPath(`f/billing/${name}`, args);
            const live = (await run("list_subscription_history", { customer })).filter((s: any) => s.status !== "ended");
            for (const { id } of live) await run("end_subscription", { id, notify: false });
            const disputed = (await run("list_disputes", { customer })).filter((d: any) => d.status === "open").map((d: any) => d.payment);
            let [cursor, refunded, refused] = [null, 0, false];
            do {
              const page = await run("list_payments", { customer, cursor });
              for (const p of page.payments) {
                const cents = p.cents - p.refunded_cents;
                if (p.status !== "settled" || p.date < since || cents === 0 || disputed.includes(p.id)) continue;
                const refund = await run("refund_payment_v2", { id: p.id, cents }).catch((error) => ({ error }));
                if (refund.error) refused = true;
                else refunded += cents;
              }
              cursor = page.next;
            } while (cursor);
            if (refused) throw new Error("a refund was refused");
            await run("archive_customer", { id: customer });
            return { ended: live.length, refunded };
          }
        input_transforms:
          customer: {type: javascript, expr: results.customer.id}
          since: {type: javascript, expr: flow_input.since}
