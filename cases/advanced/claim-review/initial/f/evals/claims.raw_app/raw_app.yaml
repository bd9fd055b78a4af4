summary: Expense claims
