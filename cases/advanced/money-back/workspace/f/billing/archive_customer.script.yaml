summary: Close a customer's account. Their records stay
