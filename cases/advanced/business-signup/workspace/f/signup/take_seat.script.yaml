summary: Take one of a company's prepaid seats
description: Returns {id}. Throws "no seat left" if someone else was quicker, and other errors if billing is down.
schema:
  type: object
  required: [company, email]
  properties:
    company: {type: string}
    email: {type: string}
