id: refund
messages:
  - {role: system, content: You work for a shop.}
  - {role: user, content: I want a refund}
  - {role: assistant, tool_calls: [{name: plans, arguments: {active: true}}]}
  - {role: tool, content: [monthly, annual]}
  - {role: assistant, content: "Which plan?"}
  - {role: user, content: [<b>Annual</b>, {image: receipt.png}, Thanks]}
tools:
  - {name: plans, result: none}
  - {name: refund, parameters: {type: object, properties: {why: {type: string}, amount: {type: number}}}, result: {ok: true}}
  - {name: close}
artifact_checks:
  - tool_args: {tool: refund, args: {amount: 12}}
  - tool_not_used: [plans, close]
  - contains: $12
reference: {reply: You get $12., tool_calls: [{name: refund, arguments: {amount: 12}}]}
follow_ups:
  - {user_prompt: Now in euros., artifact_checks: [{icontains: EUR}, {tool_not_used: refund}], reference: 11 EUR}
  - {user_prompt: Bye., artifact_checks: [{tool_used: close}], judge_rubric: It is brief., reference: {tool_calls: [{name: close}]}}
