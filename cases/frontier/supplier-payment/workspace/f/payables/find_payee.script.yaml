summary: The bank's payee with this IBAN, as {payee}. Fails if there is none
