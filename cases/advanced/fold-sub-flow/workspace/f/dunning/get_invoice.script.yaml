summary: Get an invoice. Returns {id, customer, cents, days_late}
