summary: Mark an invoice as paid. Returns {invoice, transfer}
