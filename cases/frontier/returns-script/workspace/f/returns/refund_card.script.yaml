summary: Refund to the card. Returns {reference}, or fails
