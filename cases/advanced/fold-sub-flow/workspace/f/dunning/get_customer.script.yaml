summary: Get a customer. Returns {id, addresses, opted_out}
