summary: Try a refund of so many cents to the card, without moving money. Returns {id, cents}
