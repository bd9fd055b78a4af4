summary: Assign a seat for so many days, or for good without days. Returns {email, seat}
