summary: End a subscription at once, with a credit note for the unused time. Emails the customer unless notify is false
