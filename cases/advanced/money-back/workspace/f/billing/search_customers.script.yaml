summary: Search current customers by name. Returns a list of {id}
