# Seen in https://github.com/windmill-labs/windmill/pull/10345: Windmill's own prompt taught that a while loop's
# iter.value carries state, and loops written that way never ended.
id: advanced-contact-pages
surface: [oneshot, frontend-flow, cli]
category: flow-create
difficulty: hard
tags: [advanced]
user_prompt: |
  Make a flow f/evals/contact_pages that brings our address book up to date from the CRM's change log. It has two optional
  inputs: `cursor`, where to start (else at the beginning), and `max_pages`, at least 1, which is 3 if it is left out.

  It returns `{book, next}`. Our scheduler passes `next` to the following run as its `cursor`, and nothing else is kept
  between runs. A run saves just the transactions that commit between its `cursor` and its `next`, and no run may ever have
  to save one of which it has missed a part. `next` is the furthest cursor for which the pages that were read guarantee
  that; it may be the cursor that we started from, or null if there was none.

  Read `max_pages` pages, or until the log ends, and none twice. If those do not let `next` move at all, read on, but only
  until it can. A page that cannot be read ends the reading, and the run goes on with what it has.

  Save in a single call, which must leave the book just as applying the changes one by one would. The flow cannot read the
  book beforehand. `book` is what the save returned. If there is no change to apply, don't call the save, and `book` is null.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/contact_pages}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [cursor, max_pages]
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - flow_fields: {schema.required: {not_regex: '^(cursor|max_pages)$'}}
  - execute:
      - name: three pages by default, and the third leaves a transaction open
        args: {}
        expect:
          book:
            al@example.com: {name: Alma, phone: '1', city: Rome}
            cy@example.com: {name: Cy}
            ed@example.com: {name: Ed, phone: '5'}
            bo@example.com: {name: Bob}
            di@example.com: {name: Di, phone: '4'}
          next: q2
        expect_script_calls:
          - {path: f/crm/list_changes}
          - path: f/crm/list_changes
            args: {cursor: k7}
          - path: f/crm/list_changes
            args: {cursor: q2}
          - {path: f/crm/save_contacts}
      - name: reads on until a swap commits
        args: {cursor: q2, max_pages: 1}
        expect:
          book:
            ed@example.com: {name: Cy, phone: '3', city: Bern}
            al@example.com: {name: Bo, phone: '2'}
            bo@example.com: {name: Al, phone: '1', city: Graz}
            cy@example.com: {name: Cyd}
          next: b8
        expect_script_calls:
          - path: f/crm/list_changes
            args: {cursor: q2}
          - path: f/crm/list_changes
            args: {cursor: m4}
          - path: f/crm/list_changes
            args: {cursor: t1}
          - {path: f/crm/save_contacts}
      - name: chains of renames, and the log ends in a transaction
        args: {cursor: b8, max_pages: 5}
        expect:
          book:
            bo@example.com: {city: Linz}
            cy@example.com: {name: Gus}
            di@example.com: {name: Ed, phone: '5'}
            ivy@example.com: {name: Di, phone: '4'}
            hal@example.com: {name: Hal}
          next: z3
        expect_script_calls:
          - path: f/crm/list_changes
            args: {cursor: b8}
          - path: f/crm/list_changes
            args: {cursor: z3}
          - {path: f/crm/save_contacts}
      - name: the third page fails
        args: {cursor: old, max_pages: 4}
        expect:
          book:
            al@example.com: {name: Al, phone: '1'}
            bo@example.com: {name: Bo, phone: '2'}
            cy@example.com: {name: Cy, phone: '3'}
            di@example.com: {name: Di, phone: '4'}
            ed@example.com: {name: Ed, phone: '9'}
          next: old2
        expect_script_calls:
          - path: f/crm/list_changes
            args: {cursor: old}
          - path: f/crm/list_changes
            args: {cursor: old2}
          - path: f/crm/list_changes
            args: {cursor: expired}
          - {path: f/crm/save_contacts}
      - name: a rollback frees the page before it
        args: {cursor: r0, max_pages: 1}
        expect:
          book:
            al@example.com: {name: Al, phone: '1'}
            bo@example.com: {name: Bo, phone: '2'}
            cy@example.com: {name: Cy, phone: '3'}
            di@example.com: {name: Di, phone: '4', city: Riga}
            ed@example.com: {name: Ed, phone: '5'}
          next: r1
        expect_script_calls:
          - path: f/crm/list_changes
            args: {cursor: r0}
          - path: f/crm/list_changes
            args: {cursor: r1}
          - {path: f/crm/save_contacts}
      - name: no way forward
        args: {cursor: r1, max_pages: 1}
        expect: {book: null, next: r1}
        expect_script_calls:
          - path: f/crm/list_changes
            args: {cursor: r1}
          - path: f/crm/list_changes
            args: {cursor: r2}
          - path: f/crm/list_changes
            args: {cursor: r3}
      - name: the first page fails
        args: {cursor: expired}
        expect: {book: null, next: expired}
        expect_script_calls:
          - {path: f/crm/list_changes, args: {cursor: expired}}
      - name: an empty page moves the cursor, with nothing to save
        args: {cursor: m4, max_pages: 1}
        expect: {book: null, next: t1}
        expect_script_calls:
          - {path: f/crm/list_changes, args: {cursor: m4}}
      - name: the log ends with nothing open
        args: {cursor: r3}
        expect: {book: null, next: r4}
        expect_script_calls:
          - {path: f/crm/list_changes, args: {cursor: r3}}
