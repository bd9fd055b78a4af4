summary: Answer a ticket
schema:
  type: object
  required: [ticket_id, customer_id, question]
  properties:
    ticket_id: {type: string}
    customer_id: {type: string}
    question: {type: string}
value:
  modules:
    - id: plan
      value:
        type: script
        path: f/desk/get_plan
        input_transforms:
          customer_id: {type: javascript, expr: flow_input.customer_id}
    - id: agent
      value:
        type: aiagent
        input_transforms:
          provider: {type: static, value: {kind: openai, resource: '$res:f/desk/openai', model: gpt-4o}}
          output_type: {type: static, value: text}
          system_prompt: {type: javascript, expr: '`You are helping ${results.plan.name}. Never give more than 2000 cents of credit.`'}
          user_message: {type: javascript, expr: flow_input.question}
          max_iterations: {type: static, value: 3}
        tools:
          - id: list_orders
            summary: list_orders
            value:
              tool_type: flowmodule
              type: script
              path: f/desk/list_orders
              input_transforms:
                customer_id: {type: javascript, expr: flow_input.customer_id}
          - id: give_credit
            summary: give_credit
            value:
              tool_type: flowmodule
              type: script
              path: f/desk/give_credit
              input_transforms:
                customer_id: {type: javascript, expr: flow_input.customer_id}
                ticket_id: {type: javascript, expr: flow_input.ticket_id}
                cents: {type: ai}
                max_cents: {type: static, value: 2000}
    - id: reply
      value:
        type: script
        path: f/desk/send_reply
        input_transforms:
          ticket_id: {type: javascript, expr: flow_input.ticket_id}
          text: {type: javascript, expr: results.agent.output}
