summary: Find the account of an email address
description: Returns {id}, which is null if there is none.
schema:
  type: object
  required: [email]
  properties:
    email: {type: string}
