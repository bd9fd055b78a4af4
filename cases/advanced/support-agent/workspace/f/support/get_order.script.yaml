summary: Get one of a customer's orders. Fails if it is somebody else's
schema:
  type: object
  required: [customer_id, order_id]
  properties:
    customer_id: {type: string}
    order_id: {type: string}
