summary: List a customer's subscriptions whose status is active, as {id, status}
