summary: Tell the customer that the order is on its way
