summary: List the open disputes about our suppliers' invoices, as {invoice}
