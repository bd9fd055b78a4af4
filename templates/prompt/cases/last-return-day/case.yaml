id: last-return-day
category: reason
user_prompt: |
  Returns are accepted up to 30 days after the day of delivery. A parcel was delivered on 10 February 2025. What is the
  last day to return it? Give that date as YYYY-MM-DD.
artifact_checks:
  - contains: 2025-03-12
