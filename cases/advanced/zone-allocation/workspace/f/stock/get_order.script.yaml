summary: Get an order. Returns {zone, lines}, with at least one line {sku, quantity, dropship}
