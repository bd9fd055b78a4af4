summary: Tell accounts that an invoice was not paid
