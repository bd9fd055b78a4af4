summary: Archive a mail, with its ledger entry if it has one. Returns {archived}
