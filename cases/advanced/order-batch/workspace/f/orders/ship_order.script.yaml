summary: Ship an order
description: Returns {id}, the tracking number, or throws.
schema:
  type: object
  required:
  - order
  - reservation
  - policy
  - payment
  properties:
    order: {type: string}
    reservation: {type: string}
    policy: {type: string, nullable: true}
    payment: {type: string, nullable: true}
