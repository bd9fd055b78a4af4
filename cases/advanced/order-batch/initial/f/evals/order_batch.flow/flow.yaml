summary: Reserve, insure, charge and ship
schema:
  type: object
  required:
  - order
  properties:
    order: {type: string}
value:
  modules:
  - id: order
    value:
      type: script
      path: f/orders/get_order
      input_transforms:
        order: {type: javascript, expr: flow_input.order}
    stop_after_if: {expr: result.cancelled, skip_if_stopped: true}
  - id: reserve
    value:
      type: script
      path: f/orders/reserve_stock
      input_transforms:
        order: {type: javascript, expr: flow_input.order}
  - id: cover
    value:
      type: branchone
      branches:
      - expr: results.order.cents >= 50000
        modules:
        - id: insure
          value:
            type: script
            path: f/orders/insure_parcel
            input_transforms:
              order: {type: javascript, expr: flow_input.order}
      default: []
  - id: pay
    value:
      type: branchone
      branches:
      - expr: results.order.cents > 0 && results.order.terms === 'invoice'
        modules:
        - id: invoice
          value:
            type: script
            path: f/orders/invoice_order
            input_transforms:
              order: {type: javascript, expr: flow_input.order}
              cents: {type: javascript, expr: 'results.order.cents + (results.insure?.premium ?? 0)'}
      - expr: results.order.cents > 0
        modules:
        - id: charge
          value:
            type: script
            path: f/orders/charge_order
            input_transforms:
              order: {type: javascript, expr: flow_input.order}
              cents: {type: javascript, expr: 'results.order.cents + (results.insure?.premium ?? 0)'}
          retry: {constant: {attempts: 1, seconds: 5}}
      default: []
  - id: ship
    value:
      type: script
      path: f/orders/ship_order
      input_transforms:
        order: {type: javascript, expr: flow_input.order}
        reservation: {type: javascript, expr: results.reserve.id}
        policy: {type: javascript, expr: 'results.insure?.id ?? null'}
        payment: {type: javascript, expr: 'results.charge?.id ?? results.invoice?.id ?? null'}
  - id: email
    value:
      type: script
      path: f/orders/email_customer
      input_transforms:
        customer: {type: javascript, expr: results.order.customer}
        tracking: {type: javascript, expr: previous_result.id}
    continue_on_error: true
  - id: done
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(value: any) {
          return value;
        }
      input_transforms:
        value: {type: javascript, expr: '({tracking: results.ship.id})'}
  failure_module:
    id: failure
    value:
      type: script
      path: f/orders/undo_order
      input_transforms:
        order: {type: javascript, expr: flow_input.order}
        reservation: {type: javascript, expr: 'results.reserve?.id ?? null'}
        policy: {type: javascript, expr: 'results.insure?.id ?? null'}
        payment: {type: javascript, expr: 'results.charge?.id ?? results.invoice?.id ?? null'}
        reason: {type: javascript, expr: error.message}
