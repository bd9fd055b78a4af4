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
      - name: plenty of room
        args: {host: web-1, used_gb: 100, total_gb: 400, on_call: U_WEB1}
        expect: {percent: 25, response: {ok: true, channel: '#ops', text: 'web-1 disk at 25%'}}
      - name: exactly 90
        args: {host: db-2, used_gb: 450, total_gb: 500, on_call: U_DB2}
        expect: {percent: 90, response: {ok: true, user: U_DB2, text: 'db-2 disk at 90%'}}
      - name: just under 90
        args: {host: cache-3, used_gb: 449, total_gb: 500, on_call: U_CACHE3}
        expect: {percent: 89, response: {ok: true, channel: '#ops', text: 'cache-3 disk at 89%'}}
