summary: Reject a sign-up, and undo it
description: 'Refunds the payment, restores the coupon of the redemption, frees the seat, and deletes the company and the account, for each id that is not
  null. Returns the rejection, with `recover: true`.'
schema:
  type: object
  required: [code, reason]
  properties:
    code: {type: string}
    reason: {type: string}
    payment: {type: string}
    redemption: {type: string}
    seat: {type: string}
    company: {type: string}
    account: {type: string}
