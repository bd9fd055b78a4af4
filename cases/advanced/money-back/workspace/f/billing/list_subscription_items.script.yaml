summary: List a subscription's items
