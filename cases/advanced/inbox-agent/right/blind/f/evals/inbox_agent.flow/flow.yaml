summary: Answer the inbox
schema:
  type: object
  required:
    - tickets
  properties:
    tickets:
      type: array
      items:
        type: object
        required:
          - ticket_id
          - customer_id
          - question
        properties:
          ticket_id:
            type: string
          customer_id:
            type: string
          question:
            type: string
value:
  flow_env:
    CREDIT_CAP: 2000
  modules:
    - id: caps
      summary: The credit limits
      value:
        type: rawscript
        language: bun
        content: |
          export function main(cap: number) {
            return { standard: Number(cap), vip: Number(cap) * 2 };
          }
        input_transforms:
          cap:
            type: javascript
            expr: flow_env.CREDIT_CAP
    - id: inbox
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: flow_input.tickets
        skip_failures: false
        parallel: false
        modules:
          - id: plan
            value:
              type: script
              path: f/desk/get_plan
              input_transforms:
                customer_id:
                  type: javascript
                  expr: flow_input.iter.value.customer_id
          - id: ticket
            summary: The values that the agent's tools are bound to
            value:
              type: rawscript
              language: bun
              content: |
                export function main(ticket_id: string, customer_id: string, max_cents: number) {
                  return { ticket_id, customer_id, max_cents };
                }
              input_transforms:
                ticket_id:
                  type: javascript
                  expr: flow_input.iter.value.ticket_id
                customer_id:
                  type: javascript
                  expr: flow_input.iter.value.customer_id
                max_cents:
                  type: javascript
                  expr: 'results.plan.vip ? results.caps.vip : results.caps.standard'
          - id: agent
            continue_on_error: true
            value:
              type: aiagent
              input_transforms:
                provider:
                  type: static
                  value:
                    kind: openai
                    resource: $res:f/desk/openai
                    model: gpt-4o
                output_type:
                  type: static
                  value: text
                system_prompt:
                  type: javascript
                  expr: '`You are helping ${results.plan.name}. Never give more than ${results.ticket.max_cents} cents of credit.`'
                user_message:
                  type: javascript
                  expr: flow_input.iter.value.question
                max_iterations:
                  type: static
                  value: 3
              tools:
                - id: list_orders
                  summary: list_orders
                  value:
                    tool_type: flowmodule
                    type: script
                    path: f/desk/list_orders
                    input_transforms:
                      customer_id:
                        type: javascript
                        expr: results.ticket.customer_id
                - id: give_credit
                  summary: give_credit
                  value:
                    tool_type: flowmodule
                    type: script
                    path: f/desk/give_credit
                    input_transforms:
                      customer_id:
                        type: javascript
                        expr: results.ticket.customer_id
                      ticket_id:
                        type: javascript
                        expr: results.ticket.ticket_id
                      cents:
                        type: ai
                      max_cents:
                        type: javascript
                        expr: results.ticket.max_cents
          - id: finish
            value:
              type: branchone
              branches:
                - summary: The agent failed
                  expr: '!!results.agent?.error'
                  modules:
                    - id: hand_over
                      value:
                        type: script
                        path: f/desk/hand_over
                        input_transforms:
                          ticket_id:
                            type: javascript
                            expr: results.ticket.ticket_id
              default:
                - id: reply
                  value:
                    type: script
                    path: f/desk/send_reply
                    input_transforms:
                      ticket_id:
                        type: javascript
                        expr: results.ticket.ticket_id
                      text:
                        type: javascript
                        expr: results.agent.output
    - id: outcome
      value:
        type: rawscript
        language: bun
        content: |
          export function main(outcomes: { replied?: string; handed_over?: string }[]) {
            return {
              answered: outcomes.filter((o) => o.replied != null).map((o) => o.replied),
              handed_over: outcomes.filter((o) => o.handed_over != null).map((o) => o.handed_over),
            };
          }
        input_transforms:
          outcomes:
            type: javascript
            expr: results.inbox
