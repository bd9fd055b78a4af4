summary: Get a contact as it is now. Returns {id, phone, owner}. Fails for an unknown id
