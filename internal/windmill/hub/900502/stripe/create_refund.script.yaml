summary: Refund an amount in cents of a Stripe charge
description: An offline stand-in written for ai-evals, not a script of the Windmill Hub.
schema:
  type: object
  required: [stripe, charge, amount]
  properties:
    stripe:
      type: object
      format: resource-stripe
    charge:
      type: string
    amount:
      type: number
