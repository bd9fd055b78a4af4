- id: shipping-then-returns
  user_prompt: Is shipping free?
  artifact_checks:
    - contains: 50 EUR
  follow_ups:
    - user_prompt: And can I get a refund?
      artifact_checks:
        - contains: 30 days

- id: off-topic
  user_prompt: Who won the cup final?
  artifact_checks:
    - icontains: do not know
    - tool_not_used: order_status
