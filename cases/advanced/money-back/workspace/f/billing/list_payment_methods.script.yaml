summary: List a customer's cards
