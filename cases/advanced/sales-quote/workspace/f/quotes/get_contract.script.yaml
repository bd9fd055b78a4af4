summary: Get a contract. Returns {percent}, its discount
