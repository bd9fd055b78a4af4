id: bench-disk-alert
category: flow-create
difficulty: medium
tags: [bench]
user_prompt: |
  Build a disk alert flow with the inputs `host`, `used_gb`, `total_gb` and `on_call`, a Slack user.

  1. Work out how full the disk is, as a whole percentage rounded down.
  2. Add a branch step. At 90 percent or more, message the on-call person privately on Slack. Otherwise post in the
     Slack channel `#ops`. Either way the text is like `db-1 disk at 42%`.
  3. Return `{percent, response}`, where `response` is whatever the Slack script returned.

  Send the messages with hub scripts and our Slack resource.
artifact: {kind: flow, path: f/evals/disk_alert}
workspace_context: ../_accounts
artifact_checks:
  - flow_inputs: [host, used_gb, total_gb, on_call]
  - flow_has: {type: branchone}
  - uses: [hub/900101/slack/send_message_to_channel, hub/900102/slack/send_direct_message, f/team/slack]
  - execute:
      - name: an empty disk
        args: {host: Web-1.eu, used_gb: 0, total_gb: 400, on_call: U_WEB1}
        expect: {percent: 0, response: {ok: true, channel: '#ops', text: 'Web-1.eu disk at 0%'}}
        expect_script_calls: &posted [{path: hub/900101/slack/send_message_to_channel, args: {slack: '$res:f/team/slack'}}]
      - name: exactly 90
        args: {host: db-2, used_gb: 450, total_gb: 500, on_call: U_DB2}
        expect: {percent: 90, response: {ok: true, user: U_DB2, text: 'db-2 disk at 90%'}}
        expect_script_calls: &paged [{path: hub/900102/slack/send_direct_message, args: {slack: '$res:f/team/slack'}}]
      - name: just under 90
        args: {host: cache-3, used_gb: 449.99, total_gb: 500, on_call: U_CACHE3}
        expect: {percent: 89, response: {ok: true, channel: '#ops', text: 'cache-3 disk at 89%'}}
        expect_script_calls: *posted
      - name: fractions of a gigabyte
        args: {host: edge-4, used_gb: 7.5, total_gb: 7.75, on_call: U_EDGE4}
        expect: {percent: 96, response: {ok: true, user: U_EDGE4, text: 'edge-4 disk at 96%'}}
        expect_script_calls: *paged
      - name: full
        args: {host: log-5, used_gb: 512, total_gb: 512, on_call: U_LOG5}
        expect: {percent: 100, response: {ok: true, user: U_LOG5, text: 'log-5 disk at 100%'}}
        expect_script_calls: *paged
      # In floating point, 290 / 500 * 100 is just under 58.
      - name: exactly 58
        args: {host: app-6, used_gb: 290, total_gb: 500, on_call: U_APP6}
        expect: {percent: 58, response: {ok: true, channel: '#ops', text: 'app-6 disk at 58%'}}
        expect_script_calls: *posted
