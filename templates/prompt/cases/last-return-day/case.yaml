id: last-return-day
category: reason
user_prompt: |
  Returns are accepted up to 30 days after the day of delivery. A parcel was delivered on 10 February 2025. Which day of
  March is the last to return it? End your reply with that day's number, in digits.
artifact_checks:
  - number: 12
