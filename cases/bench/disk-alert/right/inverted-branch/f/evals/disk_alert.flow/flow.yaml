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
    - id: a
      summary: Work out the percentage
      value:
        type: rawscript
        language: python3
        content: |
          def main(used: float, total: float):
              return int(used * 100 // total)
        input_transforms:
          used: {type: javascript, expr: flow_input.used_gb}
          total: {type: javascript, expr: flow_input.total_gb}
    - id: b
      summary: Tell the right people
      value:
        type: branchone
        branches:
          - expr: 'results.a < 90'
            modules:
              - id: c
                summary: Post in the channel
                value:
                  type: script
                  path: hub/900101/slack/send_message_to_channel
                  input_transforms:
                    slack: {type: javascript, expr: 'resource("f/team/slack")'}
                    channel: {type: static, value: '#ops'}
                    text: {type: javascript, expr: '`${flow_input.host} disk at ${results.a}%`'}
        default:
          - id: d
            summary: Message the on-call person
            value:
              type: script
              path: hub/900102/slack/send_direct_message
              input_transforms:
                slack: {type: javascript, expr: 'resource("f/team/slack")'}
                user: {type: javascript, expr: flow_input.on_call}
                text: {type: javascript, expr: '`${flow_input.host} disk at ${results.a}%`'}
    - id: e
      summary: Report what was sent
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(percent: number, response: unknown) {
            return { percent, response };
          }
        input_transforms:
          percent: {type: javascript, expr: results.a}
          response: {type: javascript, expr: previous_result}
