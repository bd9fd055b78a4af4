summary: Upload orders to the warehouse. Returns {count}
