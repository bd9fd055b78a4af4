summary: Ask the buyers to look into an order. Returns {task}
