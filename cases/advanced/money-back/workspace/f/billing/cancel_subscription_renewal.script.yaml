summary: Turn off the renewal of a subscription. Sends no email
