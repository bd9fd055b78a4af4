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
          - expr: results.order.cancelled || (results.tally?.blocked ?? []).includes(results.order.customer)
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
            export async function main(before: any, id: any, order: any, end: any) {
              const s = before ?? { shipped: [], undone: [], passed_over: [], blocked: [], streak: 0 };
              if (end.undone) return { ...s, undone: [...s.undone, id], blocked: [...s.blocked, order.customer ?? null], streak: s.streak + 1 };
              if (end.tracking) return { ...s, shipped: [...s.shipped, { order: id, tracking: end.tracking }], streak: 0 };
              return { ...s, passed_over: [...s.passed_over, id] };
            }
          input_transforms:
            before: {type: javascript, expr: 'results.tally ?? null'}
            id: {type: javascript, expr: flow_input.iter.value}
            order: {type: javascript, expr: results.order}
            end: {type: javascript, expr: results.handle}
        stop_after_if: {expr: result.streak === 2, skip_if_stopped: false}
  - id: summary
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(orders: any, tallies: any) {
          const { shipped = [], undone = [], passed_over = [] } = tallies.at(-1) ?? {};
          return { shipped, undone, passed_over, untouched: orders.slice(tallies.length) };
        }
      input_transforms:
        orders: {type: javascript, expr: flow_input.orders}
        tallies: {type: javascript, expr: results.each}
