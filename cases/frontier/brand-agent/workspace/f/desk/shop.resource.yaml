resource_type: shop
value: {id: 1, currency: EUR}
