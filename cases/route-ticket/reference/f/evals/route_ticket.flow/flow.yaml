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
        type: branchone
        branches:
          - summary: Urgent
            expr: flow_input.priority >= 4
            modules:
              - id: on_call
                summary: Send to the on-call queue
                value:
                  type: rawscript
                  language: bun
                  content: '!inline on_call.inline_script.ts'
                  input_transforms:
                    subject: {type: javascript, expr: flow_input.subject}
        default:
          - id: support
            summary: Send to the support queue
            value:
              type: rawscript
              language: bun
              content: '!inline support.inline_script.ts'
              input_transforms:
                subject: {type: javascript, expr: flow_input.subject}
