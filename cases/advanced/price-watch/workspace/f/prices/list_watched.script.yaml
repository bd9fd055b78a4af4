summary: List the products that a user watches
description: Returns [{sku, cents}], with the price at which each was added.
schema:
  type: object
  required: [user]
  properties:
    user: {type: string}
