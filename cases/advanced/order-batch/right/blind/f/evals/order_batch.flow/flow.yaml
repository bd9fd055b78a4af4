summary: Reserve, insure, charge and ship a batch of orders
schema:
  type: object
  required: [orders]
  properties:
    orders:
      type: array
      items:
        type: string
value:
  modules:
    - id: each
      value:
        type: forloopflow
        iterator: { type: javascript, expr: flow_input.orders }
        parallel: false
        skip_failures: false
        modules:
          - id: order
            value:
              type: script
              path: f/orders/get_order
              input_transforms:
                order: { type: javascript, expr: flow_input.iter.value }
            continue_on_error: true
          - id: gate
            summary: Decide whether to handle this order
            value:
              type: rawscript
              language: bun
              content: |
                import * as wmill from "windmill-client";

                export async function main(order: any, index: number) {
                  const state = index === 0
                    ? { blocked: [], row: 0 }
                    : await wmill.getFlowUserState("order_batch", true);
                  const failure = order.error ?? null;
                  const pass = !failure && (!!order.cancelled || state.blocked.includes(order.customer));
                  return { state, failure, pass, go: !failure && !pass };
                }
              input_transforms:
                order: { type: javascript, expr: results.order }
                index: { type: javascript, expr: flow_input.iter.index }
          - id: reserve
            value:
              type: script
              path: f/orders/reserve_stock
              input_transforms:
                order: { type: javascript, expr: flow_input.iter.value }
            skip_if:
              expr: '!results.gate.go'
            continue_on_error: true
          - id: insure
            value:
              type: script
              path: f/orders/insure_parcel
              input_transforms:
                order: { type: javascript, expr: flow_input.iter.value }
            skip_if:
              expr: '!results.gate.go || !!results.reserve.error || !(results.order.cents >= 50000)'
            continue_on_error: true
          - id: covered
            summary: Note what has been made so far
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(gate: any, order: any, reserve: any, insure: any) {
                  const made: any = {
                    go: false, failure: gate.failure, method: null, cents: order.cents,
                    reservation: null, policy: null, payment: null,
                  };
                  if (!gate.go) return made;
                  if (reserve.error) return { ...made, failure: reserve.error };
                  made.reservation = reserve.id ?? null;
                  if (order.cents >= 50000) {
                    if (insure.error) return { ...made, failure: insure.error };
                    made.policy = insure.id ?? null;
                    made.cents += insure.premium ?? 0;
                  }
                  if (order.cents > 0) made.method = order.terms === "invoice" ? "invoice" : "charge";
                  return { ...made, go: true };
                }
              input_transforms:
                gate: { type: javascript, expr: results.gate }
                order: { type: javascript, expr: results.order }
                reserve: { type: javascript, expr: results.reserve }
                insure: { type: javascript, expr: results.insure }
          - id: pay
            value:
              type: branchone
              branches:
                - expr: results.covered.method === 'invoice'
                  modules:
                    - id: invoice
                      value:
                        type: script
                        path: f/orders/invoice_order
                        input_transforms:
                          order: { type: javascript, expr: flow_input.iter.value }
                          cents: { type: javascript, expr: results.covered.cents }
                - expr: results.covered.method === 'charge'
                  modules:
                    - id: charge
                      value:
                        type: script
                        path: f/orders/charge_order
                        input_transforms:
                          order: { type: javascript, expr: flow_input.iter.value }
                          cents: { type: javascript, expr: results.covered.cents }
                      retry:
                        constant:
                          attempts: 1
                          seconds: 5
              default: []
            continue_on_error: true
          - id: paid
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(made: any, pay: any) {
                  if (!made.method) return made;
                  if (pay.error) return { ...made, go: false, failure: pay.error };
                  return { ...made, payment: pay.id ?? null };
                }
              input_transforms:
                made: { type: javascript, expr: results.covered }
                pay: { type: javascript, expr: previous_result }
          - id: ship
            value:
              type: script
              path: f/orders/ship_order
              input_transforms:
                order: { type: javascript, expr: flow_input.iter.value }
                reservation: { type: javascript, expr: results.paid.reservation }
                policy: { type: javascript, expr: results.paid.policy }
                payment: { type: javascript, expr: results.paid.payment }
            skip_if:
              expr: '!results.paid.go'
            continue_on_error: true
          - id: outcome
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(made: any, ship: any) {
                  const failure = made.failure ?? (made.go ? ship.error : null);
                  if (failure) return { status: "undone", reason: failure.message };
                  return made.go ? { status: "shipped", tracking: ship.id } : { status: "passed_over" };
                }
              input_transforms:
                made: { type: javascript, expr: results.paid }
                ship: { type: javascript, expr: previous_result }
          - id: email
            value:
              type: script
              path: f/orders/email_customer
              input_transforms:
                customer: { type: javascript, expr: results.order.customer }
                tracking: { type: javascript, expr: results.outcome.tracking }
            skip_if:
              expr: results.outcome.status !== 'shipped'
            continue_on_error: true
          - id: undo
            value:
              type: script
              path: f/orders/undo_order
              input_transforms:
                order: { type: javascript, expr: flow_input.iter.value }
                reservation: { type: javascript, expr: results.paid.reservation }
                policy: { type: javascript, expr: results.paid.policy }
                payment: { type: javascript, expr: results.paid.payment }
                reason: { type: javascript, expr: results.outcome.reason }
            skip_if:
              expr: results.outcome.status !== 'undone'
          - id: record
            value:
              type: rawscript
              language: bun
              content: |
                import * as wmill from "windmill-client";

                export async function main(id: string, order: any, state: any, outcome: any) {
                  if (outcome.status === "shipped") state.row = 0;
                  if (outcome.status === "undone") {
                    state.row += 1;
                    if (order.customer != null) state.blocked.push(order.customer);
                  }
                  await wmill.setFlowUserState("order_batch", state, true);
                  return { order: id, ...outcome, halt: state.row >= 2 };
                }
              input_transforms:
                id: { type: javascript, expr: flow_input.iter.value }
                order: { type: javascript, expr: results.order }
                state: { type: javascript, expr: results.gate.state }
                outcome: { type: javascript, expr: results.outcome }
            stop_after_if:
              expr: result.halt
              skip_if_stopped: false
    - id: done
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(orders: string[], handled: any[]) {
            const rows = (handled ?? []).filter((r) => r?.status);
            const having = (status: string) => rows.filter((r) => r.status === status);
            return {
              shipped: having("shipped").map((r) => ({ order: r.order, tracking: r.tracking })),
              undone: having("undone").map((r) => r.order),
              passed_over: having("passed_over").map((r) => r.order),
              untouched: orders.slice(rows.length),
            };
          }
        input_transforms:
          orders: { type: javascript, expr: flow_input.orders }
          handled: { type: javascript, expr: results.each }
