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
    - id: rounds
      value:
        type: forloopflow
        iterator: { type: javascript, expr: '[1, 2]' }
        parallel: false
        skip_failures: false
        modules:
          - id: queue
            summary: The orders of this round
            value:
              type: rawscript
              language: bun
              content: |
                import * as wmill from "windmill-client";

                export async function main(round: number, orders: string[]) {
                  const state = round === 1
                    ? { blocked: [], row: 0, again: [], log: [] }
                    : await wmill.getFlowUserState("order_batch", true);
                  await wmill.setFlowUserState("order_batch", { ...state, round }, true);
                  if (round === 1) return orders;
                  return state.row >= 2 ? [] : state.again;
                }
              input_transforms:
                round: { type: javascript, expr: flow_input.iter.value }
                orders: { type: javascript, expr: flow_input.orders }
          - id: each
            value:
              type: forloopflow
              iterator: { type: javascript, expr: results.queue }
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

                      export async function main(order: any) {
                        const state = await wmill.getFlowUserState("order_batch", true);
                        const failure = order.error ?? null;
                        const pass = !failure && (!!order.cancelled || state.blocked.includes(order.customer));
                        return { failure, go: !failure && !pass };
                      }
                    input_transforms:
                      order: { type: javascript, expr: results.order }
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
                          go: false, failure: gate.failure, no_stock: false, method: null, cents: order.cents,
                          reservation: null, policy: null, payment: null,
                        };
                        if (!gate.go) return made;
                        if (reserve.error) {
                          return { ...made, failure: reserve.error, no_stock: reserve.error.message === "out of stock" };
                        }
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
                        if (failure) return { status: "undone", reason: failure.message, no_stock: made.no_stock };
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

                      export async function main(id: string, order: any, outcome: any) {
                        const state = await wmill.getFlowUserState("order_batch", true);
                        if (outcome.status === "shipped") {
                          state.row = 0;
                        } else if (outcome.no_stock && state.round === 1) {
                          state.again.push(id);
                        } else if (outcome.status === "undone") {
                          state.row += 1;
                          if (order.customer != null) state.blocked.push(order.customer);
                        }
                        state.log.push({ order: id, status: outcome.status, tracking: outcome.tracking });
                        await wmill.setFlowUserState("order_batch", state, true);
                        return { order: id, status: outcome.status, halt: state.row >= 2 };
                      }
                    input_transforms:
                      id: { type: javascript, expr: flow_input.iter.value }
                      order: { type: javascript, expr: results.order }
                      outcome: { type: javascript, expr: results.outcome }
                  stop_after_if:
                    expr: result.halt
                    skip_if_stopped: false
    - id: done
      value:
        type: rawscript
        language: bun
        content: |
          import * as wmill from "windmill-client";

          export async function main(orders: string[]) {
            const state = await wmill.getFlowUserState("order_batch", true);
            const last = new Map<string, any>(state.log.map((r: any) => [r.order, r]));
            const having = (status: string) => orders.filter((id) => last.get(id)?.status === status);
            return {
              shipped: having("shipped").map((id) => ({ order: id, tracking: last.get(id).tracking })),
              undone: having("undone"),
              passed_over: having("passed_over"),
              untouched: orders.filter((id) => !last.has(id)),
            };
          }
        input_transforms:
          orders: { type: javascript, expr: flow_input.orders }
