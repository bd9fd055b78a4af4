summary: Save a quote. Returns {id, number, total, vat, due_now}
