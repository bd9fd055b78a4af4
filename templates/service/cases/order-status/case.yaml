id: order-status
tags: [smoke]
messages:
  - {role: user, content: "Where is my order?"}
  - {role: assistant, content: "What is its number?"}
  - {role: user, content: It is 1042.}
artifact_checks:
  - tool_args: {tool: order_status, args: {order: "1042"}}
  - icontains: shipped
