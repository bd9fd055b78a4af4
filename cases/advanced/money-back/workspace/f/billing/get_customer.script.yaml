summary: Get a customer. Returns {id, archived}
