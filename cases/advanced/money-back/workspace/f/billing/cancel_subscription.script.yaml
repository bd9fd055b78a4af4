summary: End a subscription when its paid period is over. Emails the customer unless notify is false
