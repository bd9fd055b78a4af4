summary: Tell the customer that an order is ready or on its way. Returns its arguments
