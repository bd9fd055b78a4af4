summary: Answer a ticket. Returns {replied}, its id
