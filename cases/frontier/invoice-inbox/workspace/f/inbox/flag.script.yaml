summary: Ask the bookkeepers to look at a mail, or at the whole mailbox if mail is null. Returns {flagged}
