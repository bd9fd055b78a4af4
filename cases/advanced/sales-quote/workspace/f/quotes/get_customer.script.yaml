summary: Get a customer. Returns {id, email, country, contract, vat_exempt}; contract is an id or null
