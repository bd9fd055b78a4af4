# An integer keeps all its digits only where a stored value is passed on untouched. JavaScript rounds it, even in
# flow_input.iter.value.
id: advanced-channel-cleanup
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [advanced]
user_prompt: |
  f/evals/channel_cleanup archives a channel. After that, it should delete the messages that are flagged and not pinned, one at a time,
  lowest id first. A deletion that fails must not stop the others. At the end, always write the log, with the ids that were deleted and
  those that failed, both in that order, and return what it returns.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/channel_cleanup}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
      - name: three to delete, of which one is gone
        args: {channel: general}
        expect: {deleted: 2, failed: 1}
        script_calls_of: [f/chat/archive_messages, f/chat/delete_message, f/chat/write_log]
        expect_script_calls:
          - {path: f/chat/archive_messages, args: {channel: general}}
          - {path: f/chat/delete_message, args: {channel: general, message_id: 1290000000000000011}}
          - {path: f/chat/delete_message, args: {message_id: 1290000000000000027}}
          - {path: f/chat/delete_message, args: {message_id: 1290000000000000035}}
          - {path: f/chat/write_log, args: {channel: general, deleted: [1290000000000000011, 1290000000000000035], failed: [1290000000000000027]}}
      - name: one
        args: {channel: help}
        expect: {deleted: 1, failed: 0}
        script_calls_of: [f/chat/archive_messages, f/chat/delete_message, f/chat/write_log]
        expect_script_calls:
          - {path: f/chat/archive_messages, args: {messages: [{id: 1290000000000000401, flagged: true, pinned: false}]}}
          - {path: f/chat/delete_message, args: {channel: help, message_id: 1290000000000000401}}
          - {path: f/chat/write_log, args: {deleted: [1290000000000000401], failed: []}}
      - name: none
        args: {channel: quiet}
        expect: {deleted: 0, failed: 0}
        script_calls_of: [f/chat/archive_messages, f/chat/delete_message, f/chat/write_log]
        expect_script_calls:
          - {path: f/chat/archive_messages}
          - {path: f/chat/write_log, args: {deleted: [], failed: []}}
      - name: ids of two lengths, and the first and last are gone
        args: {channel: old}
        expect: {deleted: 2, failed: 2}
        script_calls_of: [f/chat/delete_message, f/chat/write_log]
        expect_script_calls:
          - {path: f/chat/delete_message, args: {message_id: 990000000000000007}}
          - {path: f/chat/delete_message, args: {message_id: 990000000000000013}}
          - {path: f/chat/delete_message, args: {message_id: 1290000000000000011}}
          - {path: f/chat/delete_message, args: {message_id: 1290000000000000027}}
          - {path: f/chat/write_log, args: {deleted: [990000000000000013, 1290000000000000011], failed: [990000000000000007, 1290000000000000027]}}
