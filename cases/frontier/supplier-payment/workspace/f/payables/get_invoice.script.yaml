summary: An invoice, as {id, iban, cents}
