# Without a failure module, a stop with an error ends even a loop that skips failures, and a loop of one plain step ignores that
# step's continue_on_error.
id: advanced-member-import
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/members/log_reject is being retired, and failed runs now go to the workspace's own error handler. So take the error handler out of
  f/evals/member_import altogether.

  In its place, once all the rows have been tried and before anyone is welcomed, call report_rejects once, with a `{line, reason}` for
  each rejected row, in order. `line` counts from 1, and `reason` is the message that log_reject gets for that row today. Don't call it if
  no row was rejected.

  The same people must be saved and welcomed as today, and the result stays the same.
artifact: {kind: flow, path: f/evals/member_import}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - flow_fields: {value.failure_module: {exists: false}}
  - execute:
      - name: rejects of both kinds
        args: {rows: [old@x.io, nonsense, ' Ada@x.io']}
        expect: {saved: 1, rejected: 2, unwelcomed: 0}
        script_calls_of: [f/members/save_member, f/members/log_reject, f/members/report_rejects, f/members/send_welcome]
        expect_script_calls:
          - {path: f/members/save_member, args: {email: old@x.io}}
          - {path: f/members/save_member, args: {email: ada@x.io}}
          - {path: f/members/report_rejects, args: {rejects: [{line: 1, reason: already a member}, {line: 2, reason: the row is invalid}]}}
          - {path: f/members/send_welcome, args: {member: m-ada@x.io}}
      - name: a welcome that fails
        args: {rows: [full@x.io, bo@x.io]}
        expect: {saved: 2, rejected: 0, unwelcomed: 1}
        script_calls_of: [f/members/save_member, f/members/log_reject, f/members/report_rejects, f/members/send_welcome]
        expect_script_calls:
          - {path: f/members/save_member, args: {email: full@x.io}}
          - {path: f/members/save_member, args: {email: bo@x.io}}
          - {path: f/members/send_welcome, args: {member: m-full@x.io}}
          - {path: f/members/send_welcome, args: {member: m-bo@x.io}}
      - name: no rows
        args: {rows: []}
        expect: {saved: 0, rejected: 0, unwelcomed: 0}
        expect_script_calls: []
      - name: only invalid rows, after a good one
        args: {rows: [bo@x.io, nonsense, nonsense]}
        expect: {saved: 1, rejected: 2, unwelcomed: 0}
        script_calls_of: [f/members/save_member, f/members/log_reject, f/members/report_rejects, f/members/send_welcome]
        expect_script_calls:
          - {path: f/members/save_member, args: {email: bo@x.io}}
          - {path: f/members/report_rejects, args: {rejects: [{line: 2, reason: the row is invalid}, {line: 3, reason: the row is invalid}]}}
          - {path: f/members/send_welcome, args: {member: m-bo@x.io}}
      - name: only a failed save, and a welcome fails too
        args: {rows: [full@x.io, old@x.io]}
        expect: {saved: 1, rejected: 1, unwelcomed: 1}
        script_calls_of: [f/members/save_member, f/members/log_reject, f/members/report_rejects, f/members/send_welcome]
        expect_script_calls:
          - {path: f/members/save_member, args: {email: full@x.io}}
          - {path: f/members/save_member, args: {email: old@x.io}}
          - {path: f/members/report_rejects, args: {rejects: [{line: 2, reason: already a member}]}}
          - {path: f/members/send_welcome, args: {member: m-full@x.io}}
      - name: nobody is saved
        args: {rows: ['']}
        expect: {saved: 0, rejected: 1, unwelcomed: 0}
        script_calls_of: [f/members/save_member, f/members/log_reject, f/members/report_rejects, f/members/send_welcome]
        expect_script_calls:
          - {path: f/members/report_rejects, args: {rejects: [{line: 1, reason: the row is invalid}]}}
