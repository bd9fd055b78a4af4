summary: Mark an invoice as chased. Returns {mails, reached}
