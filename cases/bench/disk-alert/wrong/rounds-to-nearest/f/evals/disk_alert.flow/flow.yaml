summary: Report how full a disk is
schema:
  type: object
  required: [host, used_gb, total_gb, on_call]
  properties:
    host: {type: string}
    used_gb: {type: number}
    total_gb: {type: number}
    on_call: {type: string}
value:
  modules:
    - id: usage
      summary: Work out the percentage
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(host: string, used_gb: number, total_gb: number) {
            const percent = Math.round((used_gb * 100) / total_gb);
            return { percent, text: `${host} disk at ${percent}%` };
          }
        input_transforms:
          host: {type: javascript, expr: flow_input.host}
          used_gb: {type: javascript, expr: flow_input.used_gb}
          total_gb: {type: javascript, expr: flow_input.total_gb}
    - id: notify
      summary: Tell the right people
      value:
        type: branchone
        branches:
          - expr: 'results.usage.percent >= 90'
            modules:
              - id: page
                summary: Message the on-call person
                value:
                  type: script
                  path: hub/900102/slack/send_direct_message
                  input_transforms:
                    slack: {type: static, value: '$res:f/team/slack'}
                    user: {type: javascript, expr: flow_input.on_call}
                    text: {type: javascript, expr: results.usage.text}
        default:
          - id: post
            summary: Post in the channel
            value:
              type: script
              path: hub/900101/slack/send_message_to_channel
              input_transforms:
                slack: {type: static, value: '$res:f/team/slack'}
                channel: {type: static, value: '#ops'}
                text: {type: javascript, expr: results.usage.text}
    - id: report
      summary: Report what was sent
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(percent: number, response: unknown) {
            return { percent, response };
          }
        input_transforms:
          percent: {type: javascript, expr: results.usage.percent}
          response: {type: javascript, expr: results.notify}
