summary: Get an order. Returns {method, postcode}
