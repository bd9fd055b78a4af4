summary: Report which mails were archived. Returns its input
