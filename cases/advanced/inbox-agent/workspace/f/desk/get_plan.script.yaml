summary: Get what a customer has signed up for. Returns {name, vip}
