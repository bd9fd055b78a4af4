summary: Put an item back in stock. Returns {shelf}, or fails
