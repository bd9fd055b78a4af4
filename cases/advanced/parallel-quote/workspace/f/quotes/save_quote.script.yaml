summary: Save a quote
description: Returns the quote.
schema:
  type: object
  required: [sku, in_stock, price_cents, saved_cents, shipping_cents, days]
  properties:
    sku: {type: string}
    in_stock: {type: boolean}
    price_cents: {type: integer}
    saved_cents: {type: integer}
    shipping_cents: {type: integer}
    days: {type: integer}
