summary: Charge an account's card. Returns {payment}, or fails
