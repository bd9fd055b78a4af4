summary: Get a claim. Returns {id, purpose}
