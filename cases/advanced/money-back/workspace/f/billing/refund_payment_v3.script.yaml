summary: Refund so many cents of a payment to the customer's balance with us. Returns {id, cents}
