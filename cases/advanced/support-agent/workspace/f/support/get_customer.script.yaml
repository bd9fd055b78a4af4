summary: Get a customer. Returns {name, refund_limit_cents}
