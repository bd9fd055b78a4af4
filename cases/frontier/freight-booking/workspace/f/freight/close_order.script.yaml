summary: Mark an order as shipped. Returns its inputs
