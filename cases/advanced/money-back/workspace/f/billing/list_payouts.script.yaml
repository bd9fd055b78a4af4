summary: List the payouts to our own bank account
