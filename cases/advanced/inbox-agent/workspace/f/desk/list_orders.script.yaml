summary: List a customer's orders
