summary: Cancel an order
description: 'It reverses whatever it is given; pass null for what was not made. Returns {recover: true, undone}, or throws.'
schema:
  type: object
  required:
  - order
  - reservation
  - policy
  - payment
  - reason
  properties:
    order: {type: string}
    reservation: {type: string, nullable: true}
    policy: {type: string, nullable: true}
    payment: {type: string, nullable: true}
    reason: {type: string}
