summary: Email a reminder, in a friendly tone unless given another. Returns {delivered, tone}, and fails if the address bounces
