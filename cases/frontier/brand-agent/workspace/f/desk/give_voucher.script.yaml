summary: Give a customer a voucher, in the given currency. Refuses more than max_cents.
