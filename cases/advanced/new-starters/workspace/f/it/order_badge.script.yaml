summary: Order a badge. Returns {order}
