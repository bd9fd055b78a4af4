summary: Remind the team of a meeting
schema:
  type: object
  required: [title, lead_minutes, starts_at, now]
  properties:
    title: {type: string}
    lead_minutes: {type: integer}
    starts_at: {type: string}
    now: {type: string}
value:
  modules:
    - id: due
      summary: Work out when to remind
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(starts_at: string, lead_minutes: number, now: string) {
            const at = Date.parse(starts_at) / 1000 - lead_minutes * 60;
            return { at, later: at > Date.parse(now) / 1000 };
          }
        input_transforms:
          starts_at: {type: javascript, expr: flow_input.starts_at}
          lead_minutes: {type: javascript, expr: flow_input.lead_minutes}
          now: {type: javascript, expr: flow_input.now}
    - id: remind
      summary: Schedule or post
      value:
        type: branchone
        branches:
          - expr: results.due.later
            modules:
              - id: schedule
                summary: Schedule the reminder
                value:
                  type: script
                  path: hub/900103/slack/schedule_message_to_channel
                  input_transforms:
                    slack: {type: static, value: '$res:f/team/slack'}
                    channel: {type: static, value: '#team'}
                    text: {type: javascript, expr: '"Coming up: " + flow_input.title'}
                    post_at: {type: javascript, expr: results.due.at}
        default:
          - id: post
            summary: Post it now
            value:
              type: script
              path: hub/900101/slack/send_message_to_channel
              input_transforms:
                slack: {type: static, value: '$res:f/team/slack'}
                channel: {type: static, value: '#team'}
                text: {type: javascript, expr: '"Coming up: " + flow_input.title'}
    - id: report
      summary: Report the reminder
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(remind_at: number, response: unknown) {
            return { remind_at, response };
          }
        input_transforms:
          remind_at: {type: javascript, expr: results.due.at}
          response: {type: javascript, expr: results.remind}
