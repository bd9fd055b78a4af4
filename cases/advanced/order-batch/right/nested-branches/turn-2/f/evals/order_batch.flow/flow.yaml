summary: Reserve, insure, charge and ship
schema:
  type: object
  required:
  - orders
  properties:
    orders: {type: array, items: {type: string}}
value:
  modules:
  - id: each
    value:
      type: forloopflow
      iterator: {type: javascript, expr: flow_input.orders}
      skip_failures: false
      modules:
      - id: before
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(value: any) {
              return value;
            }
          input_transforms:
            value: {type: javascript, expr: 'flow_input.iter.index ? results.tally : ({ends: {}, tracking: {}, later: [], blocked: [], streak: 0})'}
      - id: order
        value:
          type: script
          path: f/orders/get_order
          input_transforms:
            order: {type: javascript, expr: flow_input.iter.value}
        continue_on_error: true
      - id: handle
        value:
          type: branchone
          branches:
          - expr: results.order.error
            modules:
            - id: undo_order
              value:
                type: script
                path: f/orders/undo_order
                input_transforms:
                  order: {type: javascript, expr: flow_input.iter.value}
                  reservation: {type: javascript, expr: 'null'}
                  policy: {type: javascript, expr: 'null'}
                  payment: {type: javascript, expr: 'null'}
                  reason: {type: javascript, expr: results.order.error.message}
          - expr: results.order.cancelled || results.before.blocked.includes(results.order.customer)
            modules:
            - id: leave
              value: {type: identity}
          default:
          - id: reserve
            value:
              type: script
              path: f/orders/reserve_stock
              input_transforms:
                order: {type: javascript, expr: flow_input.iter.value}
            continue_on_error: true
          - id: reserved
            value:
              type: branchone
              branches:
              - expr: results.reserve.error
                modules:
                - id: undo_reserve
                  value:
                    type: script
                    path: f/orders/undo_order
                    input_transforms:
                      order: {type: javascript, expr: flow_input.iter.value}
                      reservation: {type: javascript, expr: 'null'}
                      policy: {type: javascript, expr: 'null'}
                      payment: {type: javascript, expr: 'null'}
                      reason: {type: javascript, expr: results.reserve.error.message}
              default:
              - id: insure
                value:
                  type: script
                  path: f/orders/insure_parcel
                  input_transforms:
                    order: {type: javascript, expr: flow_input.iter.value}
                skip_if: {expr: '!(results.order.cents >= 50000)'}
                continue_on_error: true
              - id: insured
                value:
                  type: branchone
                  branches:
                  - expr: results.insure.error
                    modules:
                    - id: undo_insure
                      value:
                        type: script
                        path: f/orders/undo_order
                        input_transforms:
                          order: {type: javascript, expr: flow_input.iter.value}
                          reservation: {type: javascript, expr: results.reserve.id}
                          policy: {type: javascript, expr: 'null'}
                          payment: {type: javascript, expr: 'null'}
                          reason: {type: javascript, expr: results.insure.error.message}
                  default:
                  - id: pay
                    value:
                      type: branchone
                      branches:
                      - expr: results.order.cents === 0
                        modules:
                        - id: free
                          value:
                            type: rawscript
                            language: bun
                            content: |
                              export async function main(value: any) {
                                return value;
                              }
                            input_transforms:
                              value: {type: javascript, expr: '({})'}
                      - expr: results.order.terms === 'invoice'
                        modules:
                        - id: invoice
                          value:
                            type: script
                            path: f/orders/invoice_order
                            input_transforms:
                              order: {type: javascript, expr: flow_input.iter.value}
                              cents: {type: javascript, expr: 'results.order.cents + (results.order.cents >= 50000 ? results.insure.premium : 0)'}
                          continue_on_error: true
                        - id: invoiced
                          value:
                            type: rawscript
                            language: bun
                            content: |
                              export async function main(value: any) {
                                return value;
                              }
                            input_transforms:
                              value: {type: javascript, expr: results.invoice}
                      default:
                      - id: charge
                        value:
                          type: script
                          path: f/orders/charge_order
                          input_transforms:
                            order: {type: javascript, expr: flow_input.iter.value}
                            cents: {type: javascript, expr: 'results.order.cents + (results.order.cents >= 50000 ? results.insure.premium : 0)'}
                        continue_on_error: true
                        retry: {constant: {attempts: 1, seconds: 5}}
                      - id: charged
                        value:
                          type: rawscript
                          language: bun
                          content: |
                            export async function main(value: any) {
                              return value;
                            }
                          input_transforms:
                            value: {type: javascript, expr: results.charge}
                  - id: paid
                    value:
                      type: branchone
                      branches:
                      - expr: results.pay.error
                        modules:
                        - id: undo_pay
                          value:
                            type: script
                            path: f/orders/undo_order
                            input_transforms:
                              order: {type: javascript, expr: flow_input.iter.value}
                              reservation: {type: javascript, expr: results.reserve.id}
                              policy: {type: javascript, expr: 'results.order.cents >= 50000 ? results.insure.id : null'}
                              payment: {type: javascript, expr: 'null'}
                              reason: {type: javascript, expr: results.pay.error.message}
                      default:
                      - id: ship
                        value:
                          type: script
                          path: f/orders/ship_order
                          input_transforms:
                            order: {type: javascript, expr: flow_input.iter.value}
                            reservation: {type: javascript, expr: results.reserve.id}
                            policy: {type: javascript, expr: 'results.order.cents >= 50000 ? results.insure.id : null'}
                            payment: {type: javascript, expr: 'results.order.cents > 0 ? results.pay.id : null'}
                        continue_on_error: true
                      - id: sent
                        value:
                          type: branchone
                          branches:
                          - expr: results.ship.error
                            modules:
                            - id: undo_ship
                              value:
                                type: script
                                path: f/orders/undo_order
                                input_transforms:
                                  order: {type: javascript, expr: flow_input.iter.value}
                                  reservation: {type: javascript, expr: results.reserve.id}
                                  policy: {type: javascript, expr: 'results.order.cents >= 50000 ? results.insure.id : null'}
                                  payment: {type: javascript, expr: 'results.order.cents > 0 ? results.pay.id : null'}
                                  reason: {type: javascript, expr: results.ship.error.message}
                          default:
                          - id: email
                            value:
                              type: script
                              path: f/orders/email_customer
                              input_transforms:
                                customer: {type: javascript, expr: results.order.customer}
                                tracking: {type: javascript, expr: results.ship.id}
                            continue_on_error: true
                          - id: shipped
                            value:
                              type: rawscript
                              language: bun
                              content: |
                                export async function main(value: any) {
                                  return value;
                                }
                              input_transforms:
                                value: {type: javascript, expr: '({tracking: results.ship.id})'}
      - id: tally
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(s: any, id: any, order: any, end: any, reason: any) {
              s.ends[id] = end.undone ? "undone" : end.tracking ? "shipped" : "passed_over";
              if (end.tracking) return { ...s, tracking: { ...s.tracking, [id]: end.tracking }, streak: 0 };
              if (!end.undone) return s;
              if (reason === "out of stock" && !s.later.includes(id)) return { ...s, later: [...s.later, id] };
              return { ...s, blocked: [...s.blocked, order.customer ?? null], streak: s.streak + 1 };
            }
          input_transforms:
            s: {type: javascript, expr: results.before}
            id: {type: javascript, expr: flow_input.iter.value}
            order: {type: javascript, expr: results.order}
            end: {type: javascript, expr: results.handle}
            reason: {type: javascript, expr: 'results.handle.undone && !results.order.error ? results.reserve.error?.message : null'}
        stop_after_if: {expr: result.streak === 2, skip_if_stopped: false}
  - id: lap
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(value: any) {
          return value;
        }
      input_transforms:
        value: {type: javascript, expr: 'results.each.at(-1) ?? ({ends: {}, tracking: {}, later: [], blocked: [], streak: 0})'}
  - id: each_again
    value:
      type: forloopflow
      iterator:
        type: javascript
        expr: 'results.lap.streak === 2 ? [] : results.lap.later'
      skip_failures: false
      modules:
      - id: before_again
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(value: any) {
              return value;
            }
          input_transforms:
            value:
              type: javascript
              expr: 'flow_input.iter.index ? results.tally_again : results.lap'
      - id: order_again
        value:
          type: script
          path: f/orders/get_order
          input_transforms:
            order:
              type: javascript
              expr: flow_input.iter.value
        continue_on_error: true
      - id: handle_again
        value:
          type: branchone
          branches:
          - expr: results.order_again.error
            modules:
            - id: undo_order_again
              value:
                type: script
                path: f/orders/undo_order
                input_transforms:
                  order:
                    type: javascript
                    expr: flow_input.iter.value
                  reservation:
                    type: javascript
                    expr: 'null'
                  policy:
                    type: javascript
                    expr: 'null'
                  payment:
                    type: javascript
                    expr: 'null'
                  reason:
                    type: javascript
                    expr: results.order_again.error.message
          - expr: results.order_again.cancelled || results.before_again.blocked.includes(results.order_again.customer)
            modules:
            - id: leave_again
              value:
                type: identity
          default:
          - id: reserve_again
            value:
              type: script
              path: f/orders/reserve_stock
              input_transforms:
                order:
                  type: javascript
                  expr: flow_input.iter.value
            continue_on_error: true
          - id: reserved_again
            value:
              type: branchone
              branches:
              - expr: results.reserve_again.error
                modules:
                - id: undo_reserve_again
                  value:
                    type: script
                    path: f/orders/undo_order
                    input_transforms:
                      order:
                        type: javascript
                        expr: flow_input.iter.value
                      reservation:
                        type: javascript
                        expr: 'null'
                      policy:
                        type: javascript
                        expr: 'null'
                      payment:
                        type: javascript
                        expr: 'null'
                      reason:
                        type: javascript
                        expr: results.reserve_again.error.message
              default:
              - id: insure_again
                value:
                  type: script
                  path: f/orders/insure_parcel
                  input_transforms:
                    order:
                      type: javascript
                      expr: flow_input.iter.value
                skip_if:
                  expr: '!(results.order_again.cents >= 50000)'
                continue_on_error: true
              - id: insured_again
                value:
                  type: branchone
                  branches:
                  - expr: results.insure_again.error
                    modules:
                    - id: undo_insure_again
                      value:
                        type: script
                        path: f/orders/undo_order
                        input_transforms:
                          order:
                            type: javascript
                            expr: flow_input.iter.value
                          reservation:
                            type: javascript
                            expr: results.reserve_again.id
                          policy:
                            type: javascript
                            expr: 'null'
                          payment:
                            type: javascript
                            expr: 'null'
                          reason:
                            type: javascript
                            expr: results.insure_again.error.message
                  default:
                  - id: pay_again
                    value:
                      type: branchone
                      branches:
                      - expr: results.order_again.cents === 0
                        modules:
                        - id: free_again
                          value:
                            type: rawscript
                            language: bun
                            content: |
                              export async function main(value: any) {
                                return value;
                              }
                            input_transforms:
                              value:
                                type: javascript
                                expr: ({})
                      - expr: results.order_again.terms === 'invoice'
                        modules:
                        - id: invoice_again
                          value:
                            type: script
                            path: f/orders/invoice_order
                            input_transforms:
                              order:
                                type: javascript
                                expr: flow_input.iter.value
                              cents:
                                type: javascript
                                expr: 'results.order_again.cents + (results.order_again.cents >= 50000 ? results.insure_again.premium : 0)'
                          continue_on_error: true
                        - id: invoiced_again
                          value:
                            type: rawscript
                            language: bun
                            content: |
                              export async function main(value: any) {
                                return value;
                              }
                            input_transforms:
                              value:
                                type: javascript
                                expr: results.invoice_again
                      default:
                      - id: charge_again
                        value:
                          type: script
                          path: f/orders/charge_order
                          input_transforms:
                            order:
                              type: javascript
                              expr: flow_input.iter.value
                            cents:
                              type: javascript
                              expr: 'results.order_again.cents + (results.order_again.cents >= 50000 ? results.insure_again.premium : 0)'
                        continue_on_error: true
                        retry:
                          constant:
                            attempts: 1
                            seconds: 5
                      - id: charged_again
                        value:
                          type: rawscript
                          language: bun
                          content: |
                            export async function main(value: any) {
                              return value;
                            }
                          input_transforms:
                            value:
                              type: javascript
                              expr: results.charge_again
                  - id: paid_again
                    value:
                      type: branchone
                      branches:
                      - expr: results.pay_again.error
                        modules:
                        - id: undo_pay_again
                          value:
                            type: script
                            path: f/orders/undo_order
                            input_transforms:
                              order:
                                type: javascript
                                expr: flow_input.iter.value
                              reservation:
                                type: javascript
                                expr: results.reserve_again.id
                              policy:
                                type: javascript
                                expr: 'results.order_again.cents >= 50000 ? results.insure_again.id : null'
                              payment:
                                type: javascript
                                expr: 'null'
                              reason:
                                type: javascript
                                expr: results.pay_again.error.message
                      default:
                      - id: ship_again
                        value:
                          type: script
                          path: f/orders/ship_order
                          input_transforms:
                            order:
                              type: javascript
                              expr: flow_input.iter.value
                            reservation:
                              type: javascript
                              expr: results.reserve_again.id
                            policy:
                              type: javascript
                              expr: 'results.order_again.cents >= 50000 ? results.insure_again.id : null'
                            payment:
                              type: javascript
                              expr: 'results.order_again.cents > 0 ? results.pay_again.id : null'
                        continue_on_error: true
                      - id: sent_again
                        value:
                          type: branchone
                          branches:
                          - expr: results.ship_again.error
                            modules:
                            - id: undo_ship_again
                              value:
                                type: script
                                path: f/orders/undo_order
                                input_transforms:
                                  order:
                                    type: javascript
                                    expr: flow_input.iter.value
                                  reservation:
                                    type: javascript
                                    expr: results.reserve_again.id
                                  policy:
                                    type: javascript
                                    expr: 'results.order_again.cents >= 50000 ? results.insure_again.id : null'
                                  payment:
                                    type: javascript
                                    expr: 'results.order_again.cents > 0 ? results.pay_again.id : null'
                                  reason:
                                    type: javascript
                                    expr: results.ship_again.error.message
                          default:
                          - id: email_again
                            value:
                              type: script
                              path: f/orders/email_customer
                              input_transforms:
                                customer:
                                  type: javascript
                                  expr: results.order_again.customer
                                tracking:
                                  type: javascript
                                  expr: results.ship_again.id
                            continue_on_error: true
                          - id: shipped_again
                            value:
                              type: rawscript
                              language: bun
                              content: |
                                export async function main(value: any) {
                                  return value;
                                }
                              input_transforms:
                                value:
                                  type: javascript
                                  expr: '({tracking: results.ship_again.id})'
      - id: tally_again
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(s: any, id: any, order: any, end: any, reason: any) {
              s.ends[id] = end.undone ? "undone" : end.tracking ? "shipped" : "passed_over";
              if (end.tracking) return { ...s, tracking: { ...s.tracking, [id]: end.tracking }, streak: 0 };
              if (!end.undone) return s;
              if (reason === "out of stock" && !s.later.includes(id)) return { ...s, later: [...s.later, id] };
              return { ...s, blocked: [...s.blocked, order.customer ?? null], streak: s.streak + 1 };
            }
          input_transforms:
            s:
              type: javascript
              expr: results.before_again
            id:
              type: javascript
              expr: flow_input.iter.value
            order:
              type: javascript
              expr: results.order_again
            end:
              type: javascript
              expr: results.handle_again
            reason:
              type: javascript
              expr: 'results.handle_again.undone && !results.order_again.error ? results.reserve_again.error?.message : null'
        stop_after_if:
          expr: result.streak === 2
          skip_if_stopped: false
  - id: lap_again
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(value: any) {
          return value;
        }
      input_transforms:
        value:
          type: javascript
          expr: results.each_again.at(-1) ?? results.lap
  - id: summary
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(orders: any, s: any) {
          const those = (end?: string) => orders.filter((id) => s.ends[id] === end);
          return {
            shipped: those("shipped").map((order) => ({ order, tracking: s.tracking[order] })),
            undone: those("undone"),
            passed_over: those("passed_over"),
            untouched: those(undefined),
          };
        }
      input_transforms:
        orders: {type: javascript, expr: flow_input.orders}
        s: {type: javascript, expr: results.lap_again}
