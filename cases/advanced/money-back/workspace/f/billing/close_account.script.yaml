summary: Close an account in the general ledger. Its records stay
