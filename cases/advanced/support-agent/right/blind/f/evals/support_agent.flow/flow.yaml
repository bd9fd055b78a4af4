summary: Answer a customer's question with an AI agent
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
      continue_on_error: true
      value:
        type: aiagent
        input_transforms:
          provider:
            type: static
            value:
              kind: openai
              resource: '$res:f/ai/openai'
              model: gpt-4o
          output_type: {type: static, value: text}
          system_prompt:
            type: javascript
            expr: '"You are our support agent, and are helping the customer " + results.customer.name + ". If a tool fails, read why and carry on. Follow these house rules:\n\n" + variable("f/support/rules")'
          user_message: {type: javascript, expr: flow_input.question}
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
                limit_cents: {type: javascript, expr: results.customer.refund_limit_cents}
                order_id: {type: ai}
                cents: {type: ai}
    - id: reply
      summary: End here if the agent answered
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(agent: any) {
            const answer = agent?.error ? null : agent?.output || null;
            return { answer, ticket: null };
          }
        input_transforms:
          agent: {type: javascript, expr: results.agent}
      stop_after_if:
        expr: result.answer !== null
        skip_if_stopped: false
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
          export async function main(ticket: any) {
            return { answer: null, ticket };
          }
        input_transforms:
          ticket: {type: javascript, expr: results.ticket.id}
