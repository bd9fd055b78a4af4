summary: Get the price of a plan
description: Returns {cents}, which is 0 for a free plan.
schema:
  type: object
  required: [plan]
  properties:
    plan: {type: string}
