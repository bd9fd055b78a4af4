summary: A customer's latest payment on each card, as {id, date}
