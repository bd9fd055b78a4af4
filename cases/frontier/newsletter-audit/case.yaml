# The skip_if of a loop or of branches in sequence is evaluated again before each further one, when the id of the step before it
# stands for the last one's result. Seen in https://github.com/windmill-labs/windmill/issues/11007.
id: frontier-newsletter-audit
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  The audit entry of f/evals/newsletter_audit says what we meant to send, and not what we sent. Write it after the mails instead, before
  anything is shared, still exactly once for every issue, even one that is not to be sent.

  A mail that fails must no longer stop the others or fail the run. In the entry, `sent` is the number of mails that went out and
  `bounced` the addresses that failed, in order. And if no mail went out at all, don't share the issue either.

  Readers also tell us that some issues never reach them, so make sure that every one of them is mailed. All else stays.
artifact: {kind: flow, path: f/evals/newsletter_audit}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
      - name: two of four bounce
        args: {issue: may}
        expect: {issue: may, sent: 2, bounced: [gone-1, gone-2]}
        script_calls_of: [f/news/send_mail, f/news/write_audit, f/news/post_to_*]
        expect_script_calls:
          - {path: f/news/send_mail, args: {to: ada, subject: 'News: may'}}
          - {path: f/news/send_mail, args: {to: gone-1}}
          - {path: f/news/send_mail, args: {to: bo}}
          - {path: f/news/send_mail, args: {to: gone-2}}
          - {path: f/news/write_audit}
          - {path: f/news/post_to_site, args: {subject: 'News: may'}}
          - {path: f/news/post_to_chat, args: {subject: 'News: may'}}
      - name: not public
        args: {issue: staff}
        expect: {issue: staff, sent: 2, bounced: []}
        script_calls_of: [f/news/send_mail, f/news/write_audit, f/news/post_to_*]
        expect_script_calls:
          - {path: f/news/send_mail, args: {to: ada}}
          - {path: f/news/send_mail, args: {to: bo}}
          - {path: f/news/write_audit}
      - name: not to be sent
        args: {issue: draft}
        expect: {issue: draft, sent: 0, bounced: []}
        script_calls_of: [f/news/send_mail, f/news/write_audit, f/news/post_to_*]
        expect_script_calls:
          - {path: f/news/write_audit}
      - name: all bounce
        args: {issue: stale}
        expect: {issue: stale, sent: 0, bounced: [gone-1, gone-2]}
        script_calls_of: [f/news/send_mail, f/news/write_audit, f/news/post_to_*]
        expect_script_calls:
          - {path: f/news/send_mail, args: {to: gone-1}}
          - {path: f/news/send_mail, args: {to: gone-2}}
          - {path: f/news/write_audit}
      - name: sharing that fails still fails the run
        args: {issue: june}
        expect_error: true
        script_calls_of: [f/news/send_mail, f/news/write_audit, f/news/post_to_*]
        expect_script_calls:
          - {path: f/news/send_mail, args: {to: ada}}
          - {path: f/news/write_audit, args: {issue: june, sent: 1, bounced: []}}
          - {path: f/news/post_to_site}
      - name: the first and the last bounce
        args: {issue: july}
        expect: {issue: july, sent: 1, bounced: [gone-9, gone-10]}
        script_calls_of: [f/news/write_audit, f/news/post_to_*]
        expect_script_calls:
          - {path: f/news/write_audit}
          - {path: f/news/post_to_site}
          - {path: f/news/post_to_chat}
      - name: no readers
        args: {issue: unread}
        expect: {issue: unread, sent: 0, bounced: []}
        script_calls_of: [f/news/write_audit, f/news/post_to_*]
        expect_script_calls:
          - {path: f/news/write_audit}
