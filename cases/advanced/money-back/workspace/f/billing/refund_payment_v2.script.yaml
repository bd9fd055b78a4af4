summary: Refund so many cents of a payment to the card. Returns {id, cents}. Fails if the bank refuses
