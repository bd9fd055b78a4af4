summary: The ids of a mailbox's mails, as a list
