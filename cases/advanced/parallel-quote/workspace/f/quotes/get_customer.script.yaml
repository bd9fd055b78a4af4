summary: Look up a customer
description: Returns {country, contract, limit_cents}. The contract is null for most.
schema:
  type: object
  required: [customer]
  properties:
    customer: {type: string}
