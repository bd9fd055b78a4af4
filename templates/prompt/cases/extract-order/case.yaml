id: extract-order
category: extract
tags: [smoke]
user_prompt: |
  Reply with JSON alone, with no code fence: an object with `order_id` (a string) and `quantity` (a number).

  "Hello, order 00417 was for three lamps, and only two came."

  The quantity is the number that was ordered.
artifact_checks:
  - json_schema:
      type: object
      required: [order_id, quantity]
      properties:
        order_id: {const: "00417"}
        quantity: {const: 3}
