summary: Get a payout request. Returns {payee, cents}
