summary: Refund so many cents of a customer's order. Fails if that is more than limit_cents
schema:
  type: object
  required: [customer_id, order_id, cents, limit_cents]
  properties:
    customer_id: {type: string}
    order_id: {type: string}
    cents: {type: integer}
    limit_cents: {type: integer}
