summary: Announce a deployment
schema:
  type: object
  required: [service, version, environment]
  properties:
    service: {type: string}
    version: {type: string}
    environment: {type: string}
value:
  modules:
    - id: message
      summary: Write the message
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(service: string, version: string, environment: string) {
            return `[${environment.toUpperCase()}] ${service} ${version} is live`;
          }
        input_transforms:
          service: {type: javascript, expr: flow_input.service}
          version: {type: javascript, expr: flow_input.version}
          environment: {type: javascript, expr: flow_input.environment}
    - id: post
      summary: Post it to Slack
      value:
        type: script
        path: hub/1284/slack/send_message_to_channel
        input_transforms:
          slack: {type: static, value: '$res:f/team/slack'}
          channel: {type: static, value: '#deploys'}
          text: {type: javascript, expr: results.message}
