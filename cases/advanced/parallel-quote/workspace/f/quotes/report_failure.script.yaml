summary: Tell alerting that a quote failed
description: 'Alerts are routed by `step`. Returns the reply for the caller, with `recover: true`.'
schema:
  type: object
  required: [sku, step, message]
  properties:
    sku: {type: string}
    step: {type: string}
    message: {type: string}
