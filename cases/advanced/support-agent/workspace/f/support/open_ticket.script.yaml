summary: Open a ticket for a human. Returns {id}
