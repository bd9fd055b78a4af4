summary: Credit a customer for a ticket. Fails above max_cents
