summary: 'One page of a customer''s payments, newest first. Returns {payments: [{id, date, status, cents, refunded_cents}],
  next}. The status is settled, pending or failed. Pass next as the cursor; it is null on the last page'
