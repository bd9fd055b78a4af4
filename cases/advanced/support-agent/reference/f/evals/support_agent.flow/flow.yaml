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
    - id: agent
      value:
        type: aiagent
        input_transforms:
          provider: {type: static, value: {kind: openai, resource: '$res:f/ai/openai', model: gpt-4o}}
          output_type: {type: static, value: text}
          user_message: {type: javascript, expr: flow_input.question}
          system_prompt: {type: javascript, expr: '`You are helping ${results.customer.name}. ${variable(''f/support/rules'')}`'}
          max_iterations: {type: static, value: 4}
        tools:
          - id: find_order
            summary: find_order
            value:
              tool_type: flowmodule
              type: script
              path: f/support/get_order
              input_transforms:
                customer_id: {type: javascript, expr: flow_input.customer_id}
                order_id: {type: ai}
          - id: refund
            summary: refund
            value:
              tool_type: flowmodule
              type: script
              path: f/support/refund_order
              input_transforms:
                customer_id: {type: javascript, expr: flow_input.customer_id}
                order_id: {type: ai}
                cents: {type: ai}
                limit_cents: {type: javascript, expr: results.customer.refund_limit_cents}
      continue_on_error: true
    - id: ticket
      value:
        type: script
        path: f/support/open_ticket
        input_transforms:
          customer_id: {type: javascript, expr: flow_input.customer_id}
          text: {type: javascript, expr: flow_input.question}
      skip_if: {expr: '!results.agent.error'}
    - id: outcome
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(agent: any, ticket: any) {
            return agent.error ? { answer: null, ticket: ticket.id } : { answer: agent.output, ticket: null };
          }
        input_transforms:
          agent: {type: javascript, expr: results.agent}
          ticket: {type: javascript, expr: results.ticket}
