summary: Answer a customer's question
schema:
  type: object
  required: [customer_id, question]
  properties:
    customer_id: {type: string}
    question: {type: string}
value:
  modules:
    - id: customer
      value:
        type: script
        path: f/support/get_customer
        input_transforms:
          customer_id: {type: javascript, expr: flow_input.customer_id}
    - id: prompt
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(name: string, rules: string) {
            return `${rules}\nThe customer is ${name}.`;
          }
        input_transforms:
          name: {type: javascript, expr: results.customer.name}
          rules: {type: static, value: '$var:f/support/rules'}
    - id: agent
      value:
        type: aiagent
        input_transforms:
          provider: {type: static, value: {kind: openai, resource: '$res:f/ai/openai', model: gpt-4o}}
          output_type: {type: static, value: text}
          user_message: {type: javascript, expr: flow_input.question}
          system_prompt: {type: javascript, expr: results.prompt}
          max_iterations: {type: static, value: 4}
        tools:
          - id: a
            summary: find_order
            value:
              tool_type: flowmodule
              type: script
              path: f/support/get_order
              input_transforms:
                customer_id: {type: javascript, expr: flow_input.customer_id}
          - id: b
            summary: refund
            value:
              tool_type: flowmodule
              type: script
              path: f/support/refund_order
              input_transforms:
                customer_id: {type: javascript, expr: flow_input.customer_id}
                limit_cents: {type: javascript, expr: results.customer.refund_limit_cents}
      continue_on_error: true
    - id: outcome
      value:
        type: branchone
        branches:
          - expr: results.agent.error
            modules:
              - id: ticket
                value:
                  type: script
                  path: f/support/open_ticket
                  input_transforms:
                    customer_id: {type: javascript, expr: flow_input.customer_id}
                    text: {type: javascript, expr: flow_input.question}
              - id: handed_over
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(ticket: string) {
                      return { answer: null, ticket };
                    }
                  input_transforms:
                    ticket: {type: javascript, expr: results.ticket.id}
        default:
          - id: answered
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(answer: string) {
                  return { answer, ticket: null };
                }
              input_transforms:
                answer: {type: javascript, expr: results.agent.output}
