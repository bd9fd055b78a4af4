summary: Write the orders on a ticket and hand it to the mail room. Returns {orders}
