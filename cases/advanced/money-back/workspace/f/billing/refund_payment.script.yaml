summary: 'Refund the whole of a payment to the card. Fails if part of it was refunded before. Retired: the bank no longer
  takes these'
