summary: Invoice an order. Returns {invoice}
