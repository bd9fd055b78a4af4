summary: Use up a coupon
description: 'Returns {id, cents}: the redemption, and the price that is left. Throws if the coupon is not valid.'
schema:
  type: object
  required: [coupon, cents]
  properties:
    coupon: {type: string}
    cents: {type: integer}
