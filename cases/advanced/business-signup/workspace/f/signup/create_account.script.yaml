summary: Create an account
description: '`payment` is the id of a charge. Returns {id, company}.'
schema:
  type: object
  required: [email]
  properties:
    email: {type: string}
    company: {type: string}
    payment: {type: string}
    seat: {type: string}
