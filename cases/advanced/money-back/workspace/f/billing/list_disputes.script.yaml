summary: List all of a customer's disputes, as {payment, status}. The status is open or closed
