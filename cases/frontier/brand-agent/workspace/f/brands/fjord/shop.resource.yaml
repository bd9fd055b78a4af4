resource_type: shop
value: {id: 2, currency: NOK}
