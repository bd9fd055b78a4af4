summary: Order a laptop. Returns {order}
