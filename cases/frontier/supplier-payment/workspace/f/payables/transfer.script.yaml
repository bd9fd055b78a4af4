summary: Pay a payee. Returns {id, status}; status is sent or declined. The bank acts only once on calls with the same idempotency_key
