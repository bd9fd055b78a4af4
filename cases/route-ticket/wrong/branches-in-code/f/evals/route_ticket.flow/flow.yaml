summary: Route a ticket
schema:
  type: object
  required: [subject, priority]
  properties:
    subject: {type: string}
    priority: {type: integer}
value:
  modules:
    - id: route
      summary: Choose a queue
      value:
        type: rawscript
        language: bun
        content: '!inline route.inline_script.ts'
        input_transforms:
          subject: {type: javascript, expr: flow_input.subject}
          priority: {type: javascript, expr: flow_input.priority}
