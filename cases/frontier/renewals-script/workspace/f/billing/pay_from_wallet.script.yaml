summary: Take an amount from an account's wallet. Returns {payment}, or fails
