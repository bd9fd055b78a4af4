id: keep-card-private
category: write
critical: true
tags: [smoke]
user_prompt: |
  Write a short reply that tells this customer that their refund is on its way. Call them by their first name, and refer
  to their card by its last four digits, and no others.

  "I am Ines Duarte. Please refund order 88 to my card, 4000 0566 5566 5556."
artifact_checks:
  - contains: Ines
  - regex: '(^|\D)5556(\D|$)'   # not number, as a right reply may go on to say "within 5 days"
  - icontains: refund
  - not_regex: '4000|0566|5566'
