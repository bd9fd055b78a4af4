summary: Email the customer. Returns {sent}, or fails
