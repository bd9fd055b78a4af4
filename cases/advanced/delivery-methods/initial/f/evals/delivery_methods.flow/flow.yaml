summary: Send an order on its way
schema:
  type: object
  required: [order]
  properties:
    order: {type: string}
value:
  modules:
    - id: order
      value:
        type: script
        path: f/ship/get_order
        input_transforms:
          id: {type: javascript, expr: flow_input.order}
    - id: quote
      value:
        type: script
        path: f/ship/quote_courier
        input_transforms:
          order: {type: javascript, expr: flow_input.order}
      retry:
        constant: {attempts: 1, seconds: 2}
    - id: book
      value:
        type: script
        path: f/ship/book_courier
        input_transforms:
          offer: {type: javascript, expr: results.quote.offer}
    - id: tell
      value:
        type: script
        path: f/ship/tell_customer
        input_transforms:
          order: {type: javascript, expr: flow_input.order}
          tracking: {type: javascript, expr: results.book.tracking}
  failure_module:
    id: failure
    value:
      type: script
      path: f/ship/queue_for_staff
      input_transforms:
        order: {type: javascript, expr: flow_input.order}
        reason: {type: javascript, expr: error.message}
