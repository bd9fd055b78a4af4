summary: Post the day's entries
schema:
  type: object
  required: [accounts]
  properties:
    accounts: {type: array, items: {type: string}}
value:
  modules:
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.accounts}
        skip_failures: false
        modules:
          - id: open
            value:
              type: script
              path: f/ledger/open_account
              input_transforms:
                account: {type: javascript, expr: flow_input.iter.value}
          - id: post
            value:
              type: forloopflow
              iterator: {type: javascript, expr: results.open.entries.filter((e) => e.cents !== 0)}
              skip_failures: false
              modules:
                - id: entry
                  value:
                    type: script
                    path: f/ledger/post_entry
                    input_transforms:
                      entry: {type: javascript, expr: flow_input.iter.value.id}
                      cents: {type: javascript, expr: flow_input.iter.value.cents}
                      balance: {type: javascript, expr: previous_result.balance}
                  stop_after_if: {expr: '!result.covered', skip_if_stopped: false}
                  retry:
                    constant: {attempts: 2, seconds: 2}
                    retry_if: {expr: result.error.message === 'the ledger is busy'}
          - id: close
            value:
              type: script
              path: f/ledger/close_account
              input_transforms:
                account: {type: javascript, expr: flow_input.iter.value}
                balance: {type: javascript, expr: 'results.post.at(-1)?.balance ?? results.open.balance'}
                posted: {type: javascript, expr: results.post.length}
