summary: Move a customer's records to cold storage. The account stays open
