summary: Add VAT to a net price. Returns {cents, vat}, where cents includes the VAT
