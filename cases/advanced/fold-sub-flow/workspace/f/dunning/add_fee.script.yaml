summary: Add a late fee to an invoice. Returns {total}
