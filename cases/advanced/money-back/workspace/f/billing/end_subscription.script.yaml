summary: End a subscription at once, with no credit note. Emails the customer unless notify is false
