summary: Charge a Stripe customer an amount in cents
description: An offline stand-in written for ai-evals, not a script of the Windmill Hub.
schema:
  type: object
  required: [stripe, customer, amount, currency]
  properties:
    stripe:
      type: object
      format: resource-stripe
    customer:
      type: string
    amount:
      type: number
    currency:
      type: string
