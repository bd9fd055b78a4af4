summary: Put an order aside at the store. Returns {shelf}
