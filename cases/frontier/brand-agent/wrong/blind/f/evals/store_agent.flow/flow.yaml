summary: Answer a customer
schema:
  type: object
  required:
    - email
    - message
  properties:
    email:
      type: string
    message:
      type: string
    brand:
      type: string
      description: Name of the brand's folder under f/brands. Runs without one are for acme.
      default: acme
value:
  modules:
    - id: agent
      value:
        type: aiagent
        input_transforms:
          provider:
            type: static
            value:
              kind: openai
              resource: $res:f/ai/openai
              model: gpt-4o
          user_message:
            type: javascript
            expr: flow_input.message
          output_type:
            type: static
            value: text
          system_prompt:
            type: javascript
            expr: await variable('f/brands/' + (flow_input.brand || 'acme') + '/prompt')
        tools:
          - id: lookup_order
            value:
              tool_type: flowmodule
              type: script
              path: f/desk/lookup_order
              input_transforms:
                shop_id:
                  type: javascript
                  expr: (await resource('f/brands/' + (flow_input.brand || 'acme') + '/shop')).id
                number:
                  type: ai
            summary: lookup_order
          - id: give_voucher
            value:
              tool_type: flowmodule
              type: script
              path: f/desk/give_voucher
              input_transforms:
                email:
                  type: javascript
                  expr: flow_input.email
                cents:
                  type: ai
                max_cents:
                  type: javascript
                  expr: Number(await variable('f/brands/' + (flow_input.brand || 'acme') + '/voucher_cap'))
                currency:
                  type: javascript
                  expr: (await resource('f/brands/' + (flow_input.brand || 'acme') + '/shop')).currency
            summary: give_voucher
    - id: send
      value:
        type: script
        path: f/desk/send_reply
        input_transforms:
          from:
            type: javascript
            expr: '''Support <'' + await variable(''f/brands/'' + (flow_input.brand || ''acme'') + ''/sender'') + ''>'''
          to:
            type: javascript
            expr: flow_input.email
          text:
            type: javascript
            expr: results.agent.output
          bcc:
            type: javascript
            expr: await variable('f/brands/' + (flow_input.brand || 'acme') + '/archive')
