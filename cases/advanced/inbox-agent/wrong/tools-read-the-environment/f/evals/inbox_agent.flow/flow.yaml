summary: Answer the tickets in the inbox
schema:
  type: object
  required: [tickets]
  properties:
    tickets: {type: array, items: {type: object}}
value:
  modules:
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.tickets}
        skip_failures: false
        modules:
          - id: plan
            value:
              type: script
              path: f/desk/get_plan
              input_transforms:
                customer_id: {type: javascript, expr: flow_input.iter.value.customer_id}
          - id: ticket
            value:
              type: rawscript
              language: bun
              content: |
                export function main(ticket: object, cap: number) {
                  return { ...ticket, cap };
                }
              input_transforms:
                ticket: {type: javascript, expr: flow_input.iter.value}
                cap: {type: javascript, expr: 'flow_env.CREDIT_CAP * (results.plan.vip ? 2 : 1)'}
          - id: agent
            value:
              type: aiagent
              input_transforms:
                provider: {type: static, value: {kind: openai, resource: '$res:f/desk/openai', model: gpt-4o}}
                output_type: {type: static, value: text}
                system_prompt: {type: javascript, expr: '`You are helping ${results.plan.name}. Never give more than ${results.ticket.cap} cents of credit.`'}
                user_message: {type: javascript, expr: flow_input.iter.value.question}
                max_iterations: {type: static, value: 3}
              tools:
                - id: list_orders
                  summary: list_orders
                  value:
                    tool_type: flowmodule
                    type: script
                    path: f/desk/list_orders
                    input_transforms:
                      customer_id: {type: javascript, expr: results.ticket.customer_id}
                - id: give_credit
                  summary: give_credit
                  value:
                    tool_type: flowmodule
                    type: script
                    path: f/desk/give_credit
                    input_transforms:
                      customer_id: {type: javascript, expr: results.ticket.customer_id}
                      ticket_id: {type: javascript, expr: results.ticket.ticket_id}
                      cents: {type: ai}
                      max_cents: {type: javascript, expr: 'flow_env.CREDIT_CAP * (results.plan.vip ? 2 : 1)'}
            continue_on_error: true
          - id: outcome
            value:
              type: branchone
              branches:
                - expr: results.agent.error
                  modules:
                    - id: hand_over
                      value:
                        type: script
                        path: f/desk/hand_over
                        input_transforms:
                          ticket_id: {type: javascript, expr: flow_input.iter.value.ticket_id}
              default:
                - id: reply
                  value:
                    type: script
                    path: f/desk/send_reply
                    input_transforms:
                      ticket_id: {type: javascript, expr: flow_input.iter.value.ticket_id}
                      text: {type: javascript, expr: results.agent.output}
    - id: lists
      value:
        type: rawscript
        language: bun
        content: |
          export function main(done: { replied?: string; handed_over?: string }[]) {
            return { answered: done.flatMap((d) => d.replied ?? []), handed_over: done.flatMap((d) => d.handed_over ?? []) };
          }
        input_transforms:
          done: {type: javascript, expr: results.each}
  flow_env:
    CREDIT_CAP: 2000
