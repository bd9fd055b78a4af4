summary: Award an amount, or what is left of the budget if that is less. Returns {application, awarded, left}
