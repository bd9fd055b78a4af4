summary: Read an invoice from a file. Returns {number}
