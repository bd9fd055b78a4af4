summary: Send an order to a supplier. Returns {order}
