id: bench-crash-report
category: flow-create
difficulty: medium
tags: [bench]
user_prompt: |
  We get the same crash reported many times. Build a flow that takes `error_name`, `component` and `stack`, and files
  the crash in the GitHub repository `acme/storefront`.

  1. Make the title, in the form `Crash: RangeError in cart`.
  2. Run our script that looks for an open issue with that title.
  3. Finish with a branch step: if there is one, comment on it, and otherwise open a new issue with that title. In
     both cases the body is the stack, unchanged.

  Use hub scripts and our GitHub resource, and return what the hub script returned.
artifact: {kind: flow, path: f/evals/crash_report}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [error_name, component, stack]
  - flow_has: {type: branchone}
  - uses:
      - f/bugs/find_open_issue
      - hub/900401/github/create_issue
      - hub/900402/github/create_issue_comment
      - f/team/github
  - execute:
      - name: a known crash
        args: {error_name: TypeError, component: checkout, stack: 'at pay (pay.ts:10)'}
        expect: {id: 1, repository: acme/storefront, issue_number: 41, body: 'at pay (pay.ts:10)'}
      - name: a new crash
        args: {error_name: TypeError, component: search, stack: 'at rank (rank.ts:3)'}
        expect:
          number: 1
          state: open
          repository: acme/storefront
          title: 'Crash: TypeError in search'
          body: 'at rank (rank.ts:3)'
      - name: another known crash
        args: {error_name: Timeout, component: search, stack: 'at query (db.ts:88)'}
        expect: {id: 1, repository: acme/storefront, issue_number: 7, body: 'at query (db.ts:88)'}
