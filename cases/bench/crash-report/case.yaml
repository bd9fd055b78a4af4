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
        args:
          error_name: TypeError
          component: checkout
          stack: &stack "  TypeError: \"cart\" is <undefined> & `total` costs $5\n\tat pay (C:\\shop\\pay.ts:10:7)\n\n\
            \tat submitOrder (https://shop.example.com/assets/checkout/submit-order.js:214:31)\n\
            \tat validateBasket (https://shop.example.com/assets/checkout/validate-basket.js:88:12)\n\
            \tat dispatchEvent (https://shop.example.com/assets/vendor/event-dispatcher.js:1042:9)\n\
            \tat processQueue (https://shop.example.com/assets/vendor/task-scheduler.js:377:22)\n\
            \tat flushUpdates (https://shop.example.com/assets/vendor/task-scheduler.js:401:5)\n\
            \tat a (v.js:1:1)\n\tat b (v.js:2:1)\n\tat c (v.js:3:1)\n\tat d (v.js:4:1)\n\tat e (v.js:5:1)\n"
        expect: {id: 1, repository: acme/storefront, issue_number: 41, body: *stack}
        script_calls_of: 'hub/**'
        expect_script_calls: &commented [{path: hub/900402/github/create_issue_comment, args: {github: '$res:f/team/github'}}]
      - name: a new crash
        args: {error_name: TypeError, component: Search bar, stack: *stack}
        expect: {number: 1, state: open, repository: acme/storefront, title: 'Crash: TypeError in Search bar', body: *stack}
        script_calls_of: 'hub/**'
        expect_script_calls: [{path: hub/900401/github/create_issue, args: {github: '$res:f/team/github'}}]
      - name: another known crash
        args: {error_name: Timeout, component: search, stack: 'at query (db.ts:88)'}
        expect: {id: 1, repository: acme/storefront, issue_number: 7, body: 'at query (db.ts:88)'}
        script_calls_of: 'hub/**'
        expect_script_calls: *commented
