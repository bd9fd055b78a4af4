summary: Look up a product's price rules in the shop
description: 'Returns {rules}: past, present and planned, in the order in which they were entered. A rule holds from `from` up to but not including `until`,
  or for good if that is null. Both are on the shop''s clock, Europe/Berlin, as in 2025-01-31T18:00. To get the price at some moment, start with none and
  apply the rules that hold then, in order: one with `cents` sets the price, one with `percent_off` (a whole number) reduces the price so far if there is
  one, rounding the new price to the nearest cent with halves up, and one with `sold_out: true` takes the price away. For a discontinued product it throws
  an error whose message starts with "discontinued", and it throws other errors when the shop is down.'
schema:
  type: object
  required: [sku]
  properties:
    sku: {type: string}
