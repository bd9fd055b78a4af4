id: flow
surface: cli
user_prompt: Build f/evals/total, which gives the price for each item.
artifact: {kind: flow, path: f/evals/total}
initial_state: initial
workspace_context: ../_shop
artifact_checks:
  - flow_inputs: [items]
  - flow_has: {type: [forloopflow], min: 1, max: 2, top_level: true}
  - {flow_steps: [price], inside: each, exact: true, any_order: true}
  - step: each
    flow_fields:
      value.type: [forloopflow, whileloopflow]
      stop_after_if: {exists: false}
      value.iterator: {fields: {type: javascript, expr: {regex: items}}}
      id: {not_regex: '^x'}
  - uses: f/shop/price
  - any_of: [{flow_inputs: [order.items]}, {flow_inputs: [items]}]
  - {contains: forloopflow, in: '**/*.yaml'}
  - not_contains: console.log
  - icontains: PRICE
  - not_icontains: secret
  - regex: 'id: each'
  - not_regex: 'rawscript'
  - json_schema: {type: object, required: [value]}
  - {equals: other, in: notes.txt}
  - file_exists: notes.txt
  - file_absent: '*.log'
  - unchanged: notes.txt
  - changed: f/evals
  - changed_only: ['f/**']
  - skill_not_used: write-script-bun
  - command_run: mkdir
  - command_not_run: '^wmill sync push'
  - tool_used: bash
  - tool_not_used: write|apply_patch
  - tool_args: {tool: bash, args: {command: {exists: true}}, every: true}
  - {mentions: [done], in_order: true}
  - {not_mentions: wmill sync push, ignore_negated: true}
  - command: {name: notes, files: tests, run: bash check.sh, seconds: 30}
  - execute:
      - name: options
        args: {items: [1, 2]}
        seconds: 30
        skip_preprocessor: true
        approvals: [{step: each, approver: ada, payload: {ok: true}, reject: true}]
        http:
          - {method: GET, path: /orders/*, status: 200, headers: {x-page: '1'}, json: {total: 6}}
          - {path: /invoices, responses: [{status: 503, body: later}, {status: 201, json: {id: 7}}]}
        expect: [2, 2]
        expect_skipped: false
        tolerance: 0.01
        any_order: true
        subset: true
        extra_items: true
        ignore: [id]
        expect_calls: []
      - {name: another result, args: {items: [1]}, expect: [3], any_order: [$]}
      - name: a call
        args: {items: []}
        expect_success: true
        http: [{path: /invoices}]
        expect_calls: [{method: POST, path: /invoices, query: {page: '1'}, headers: {authorization: Bearer k}, json: {total: 6}}, {path: /invoices, body: text}]
        calls_any_order: true
      - {name: an error, args: {items: []}, expect_error: negative}
