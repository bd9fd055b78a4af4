summary: Book an invoice. Returns {entry}
