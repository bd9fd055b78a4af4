# A sub-flow that ends in its failure module fails its caller's step, even with recover. The caller's own failure module then runs
# too, which an answer that takes the sub-flow's steps over has to keep.
id: frontier-invoice-inbox
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  f/evals/invoice_inbox is the only caller of the flow f/inbox/book_mail, and I would rather have it all in one place. Move those steps into invoice_inbox, so that I can
  delete book_mail. Our scripts must stay steps; small inline steps of your own are fine.

  This is only a tidy-up. For any mailbox, and whichever script fails, the same scripts must run with the same values as they do today, and the result must be the same.
artifact: {kind: flow, path: f/evals/invoice_inbox}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?(script|flow)\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - flow_has: {type: flow, max: 0}
  - execute:
      - name: an unreadable invoice, then a good one
        args: {mailbox: paper}
        script_calls_any_order: true
        expect: {archived: [m1]}
        expect_script_calls:
          - {path: f/inbox/list_mails, args: {mailbox: paper}}
          - {path: f/inbox/get_attachment, args: {mail: blurred}}
          - {path: f/inbox/scan, args: {file: blurred.pdf}}
          - {path: f/inbox/reply, args: {mail: blurred, reason: the file is unreadable}}
          - {path: f/inbox/flag, args: {mail: blurred}}
          - {path: f/inbox/get_attachment, args: {mail: m1}}
          - {path: f/inbox/scan, args: {file: m1.pdf}}
          - {path: f/inbox/book, args: {number: m1-no}}
          - {path: f/inbox/archive, args: {mail: m1, entry: entry-m1-no}}
          - {path: f/inbox/report}
      - name: no attachment, and each other script fails
        args: {mailbox: mixed}
        script_calls_any_order: true
        expect: {archived: [bare, m2]}
        expect_script_calls:
          - {path: f/inbox/list_mails, args: {mailbox: mixed}}
          - {path: f/inbox/get_attachment, args: {mail: bare}}
          - {path: f/inbox/archive, args: {mail: bare, entry: null}}
          - {path: f/inbox/get_attachment, args: {mail: huge}}
          - {path: f/inbox/reply, args: {mail: huge, reason: the attachment is too large}}
          - {path: f/inbox/flag, args: {mail: huge}}
          - {path: f/inbox/get_attachment, args: {mail: twice}}
          - {path: f/inbox/scan, args: {file: twice.pdf}}
          - {path: f/inbox/book, args: {number: twice-no}}
          - {path: f/inbox/reply, args: {mail: twice, reason: the invoice is already booked}}
          - {path: f/inbox/flag, args: {mail: twice}}
          - {path: f/inbox/get_attachment, args: {mail: pinned}}
          - {path: f/inbox/scan, args: {file: pinned.pdf}}
          - {path: f/inbox/book, args: {number: pinned-no}}
          - {path: f/inbox/archive, args: {mail: pinned, entry: entry-pinned-no}}
          - {path: f/inbox/flag, args: {mail: pinned}}
          - {path: f/inbox/get_attachment, args: {mail: m2}}
          - {path: f/inbox/scan, args: {file: m2.pdf}}
          - {path: f/inbox/book, args: {number: m2-no}}
          - {path: f/inbox/archive, args: {mail: m2, entry: entry-m2-no}}
          - {path: f/inbox/report}
      - name: the reply fails, and so does the report
        args: {mailbox: odd}
        script_calls_any_order: true
        expect_error: true
        expect_script_calls:
          - {path: f/inbox/list_mails, args: {mailbox: odd}}
          - {path: f/inbox/get_attachment, args: {mail: spam}}
          - {path: f/inbox/scan, args: {file: spam.pdf}}
          - {path: f/inbox/reply, args: {mail: spam, reason: the file is unreadable}}
          - {path: f/inbox/flag, args: {mail: spam}}
          - {path: f/inbox/get_attachment, args: {mail: last}}
          - {path: f/inbox/scan, args: {file: last.pdf}}
          - {path: f/inbox/book, args: {number: last-no}}
          - {path: f/inbox/archive, args: {mail: last, entry: entry-last-no}}
          - {path: f/inbox/report, args: {archived: [last]}}
          - {path: f/inbox/flag, args: {mail: null}}
      - name: no mails
        args: {mailbox: quiet}
        script_calls_any_order: true
        expect: {archived: []}
        expect_script_calls:
          - {path: f/inbox/list_mails, args: {mailbox: quiet}}
          - {path: f/inbox/report}
      - name: no such mailbox
        args: {mailbox: gone}
        script_calls_any_order: true
        expect_error: true
        expect_script_calls:
          - {path: f/inbox/list_mails, args: {mailbox: gone}}
          - {path: f/inbox/flag, args: {mail: null}}
      - name: no attachment after a booking, and two failures at the end
        args: {mailbox: late}
        script_calls_any_order: true
        expect: {archived: [m1, bare]}
        script_calls_of: [f/inbox/archive, f/inbox/reply, f/inbox/flag]
        expect_script_calls:
          - {path: f/inbox/archive, args: {mail: m1, entry: entry-m1-no}}
          - {path: f/inbox/archive, args: {mail: bare, entry: null}}
          - {path: f/inbox/reply, args: {mail: twice, reason: the invoice is already booked}}
          - {path: f/inbox/flag, args: {mail: twice}}
          - {path: f/inbox/reply, args: {mail: huge, reason: the attachment is too large}}
          - {path: f/inbox/flag, args: {mail: huge}}
