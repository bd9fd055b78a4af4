summary: End a subscription's trial at once, and start billing. Sends no email
