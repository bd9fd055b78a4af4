summary: List every subscription of a customer, as {id, status}. The status is trial, active, past_due or ended
