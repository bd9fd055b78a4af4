summary: A customer's delivery address, as {address}
