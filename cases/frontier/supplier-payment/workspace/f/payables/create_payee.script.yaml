summary: Create a payee at the bank. Returns {payee}. The bank acts only once on calls with the same idempotency_key
