summary: Announce a release to the right audience
schema:
  type: object
  required: [tag, changes]
  properties:
    tag: {type: string}
    changes: {type: array, items: {type: string}}
value:
  modules:
    - id: news
      summary: Write the announcement
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(tag: string, changes: string[]) {
            const version = tag.replace(/^v/, "");
            return { version, prerelease: version.includes("-"), text: `${version} is out: ${changes.join("; ")}` };
          }
        input_transforms:
          tag: {type: javascript, expr: flow_input.tag}
          changes: {type: javascript, expr: flow_input.changes}
    - id: post
      summary: Post to the right audience
      value:
        type: branchone
        branches:
          - expr: results.news.prerelease
            modules:
              - id: testers
                summary: Post to Discord
                value:
                  type: script
                  path: hub/900201/discord/send_message_to_channel
                  input_transforms:
                    discord: {type: static, value: '$res:f/team/discord'}
                    channel: {type: static, value: '884213'}
                    text: {type: javascript, expr: results.news.text}
        default:
          - id: everyone
            summary: Post to Slack
            value:
              type: script
              path: hub/900101/slack/send_message_to_channel
              input_transforms:
                slack: {type: static, value: '$res:f/team/slack'}
                channel: {type: static, value: '#releases'}
                text: {type: javascript, expr: results.news.text}
    - id: report
      summary: Report the announcement
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(version: string, prerelease: boolean, delivery: unknown) {
            return { version, prerelease, delivery };
          }
        input_transforms:
          version: {type: javascript, expr: results.news.version}
          prerelease: {type: javascript, expr: results.news.prerelease}
          delivery: {type: javascript, expr: results.post}
