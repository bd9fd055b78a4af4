summary: Send an order on its way
schema:
  type: object
  required:
    - order
  properties:
    order:
      type: string
value:
  modules:
    - id: order
      value:
        type: script
        path: f/ship/get_order
        input_transforms:
          id:
            type: javascript
            expr: flow_input.order
    - id: hold
      value:
        type: script
        path: f/ship/hold_at_store
        input_transforms:
          order:
            type: javascript
            expr: flow_input.order
      skip_if:
        expr: results.order.method !== 'pickup'
    - id: nearest
      value:
        type: script
        path: f/ship/find_locker
        input_transforms:
          postcode:
            type: javascript
            expr: results.order.postcode
      skip_if:
        expr: results.order.method !== 'locker'
    - id: book_locker
      value:
        type: script
        path: f/ship/book_locker
        input_transforms:
          order:
            type: javascript
            expr: flow_input.order
          locker:
            type: javascript
            expr: results.nearest.locker
      skip_if:
        expr: results.order.method !== 'locker' || results.nearest.locker == null
      continue_on_error: true
    - id: route
      summary: Decide whether the courier is needed
      value:
        type: rawscript
        language: bun
        content: |
          export function main(method: string, booking: any) {
            if (method === "pickup") return { courier: false, tracking: null };
            if (!booking) return { courier: true, tracking: null };
            if (!booking.error) return { courier: false, tracking: booking.tracking };
            const message = booking.error.message ?? "";
            if (message.includes("the locker is full")) return { courier: true, tracking: null };
            throw new Error(message);
          }
        input_transforms:
          method:
            type: javascript
            expr: results.order.method
          booking:
            type: javascript
            expr: "results.order.method === 'locker' && results.nearest.locker != null ? results.book_locker : null"
    - id: quote
      value:
        type: script
        path: f/ship/quote_courier
        input_transforms:
          order:
            type: javascript
            expr: flow_input.order
      # Keep "=== false": on a retry this is checked again, against the failed try's result.
      skip_if:
        expr: results.route.courier === false
      retry:
        constant:
          attempts: 1
          seconds: 2
    - id: book
      value:
        type: script
        path: f/ship/book_courier
        input_transforms:
          offer:
            type: javascript
            expr: results.quote.offer
      skip_if:
        expr: results.route.courier === false
    - id: tell
      value:
        type: script
        path: f/ship/tell_customer
        input_transforms:
          order:
            type: javascript
            expr: flow_input.order
          tracking:
            type: javascript
            expr: 'results.route.courier ? results.book.tracking : results.route.tracking'
  failure_module:
    id: failure
    value:
      type: script
      path: f/ship/queue_for_staff
      input_transforms:
        order:
          type: javascript
          expr: flow_input.order
        reason:
          type: javascript
          expr: error.message
