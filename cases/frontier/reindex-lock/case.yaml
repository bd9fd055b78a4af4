# Seen in https://github.com/windmill-labs/windmill/pull/8077: it was unclear that the error handler of a flow also runs
# for the failures that a loop skips. Here that would release the lock early, and more than once.
# The order of parallel calls is open, so the inputs that check when the lock is released do not compare their
# arguments.
id: frontier-reindex-lock
surface: [oneshot, cli]  # The packaged chat cannot rewire or remove an error handler.
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  f/evals/reindex_lock takes all night. Reindex the tables in parallel, three at a time.

  A table that fails must no longer keep the others from being reindexed. But if any failed, publish nothing, and fail
  the run with an error that lists them in the order of the table list, like `could not reindex: orders, users`.

  Be careful with the lock. Whatever fails, a lock that we took is released exactly once, and only when all other work
  is over. If we didn't get the lock, do nothing else, and fail. A good run returns what it does today.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/reindex_lock}
workspace_context: workspace
initial_state: initial
artifact_checks:
  - flow_inputs: [database]
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - regex:
      - 'parallel: true'
      - 'parallelism:\s*(type: \w+\s+)?((value|expr): )?[''"]?3\b'
  - execute:
      - name: all goes well
        args: {database: shop}
        expect: {rows: 9}
        expect_script_calls:
          - {path: f/search/take_lock, args: {database: shop}}
          - {path: f/search/list_tables, args: {database: shop}}
          - {path: f/search/reindex, args: {database: shop}}
          - {path: f/search/reindex, args: {database: shop}}
          - {path: f/search/publish, args: {database: shop}}
          - {path: f/search/release_lock, args: {token: lock-shop}}
      - name: two of four tables fail
        args: {database: wiki}
        expect_error: 'could not reindex: old_pages, old_links'
        expect_script_calls:
          - {path: f/search/take_lock, args: {database: wiki}}
          - {path: f/search/list_tables, args: {database: wiki}}
          - {path: f/search/reindex, args: {database: wiki}}
          - {path: f/search/reindex, args: {database: wiki}}
          - {path: f/search/reindex, args: {database: wiki}}
          - {path: f/search/reindex, args: {database: wiki}}
          - {path: f/search/release_lock, args: {token: lock-wiki}}
      - name: the only table fails
        args: {database: blog}
        expect_error: 'could not reindex: old_posts'
        expect_script_calls:
          - {path: f/search/take_lock, args: {database: blog}}
          - {path: f/search/list_tables, args: {database: blog}}
          - {path: f/search/reindex, args: {database: blog, table: old_posts}}
          - {path: f/search/release_lock, args: {token: lock-blog}}
      - name: the lock is held
        args: {database: busy}
        expect_error: true
        expect_script_calls:
          - {path: f/search/take_lock, args: {database: busy}}
      - name: listing fails
        args: {database: typo}
        expect_error: true
        expect_script_calls:
          - {path: f/search/take_lock, args: {database: typo}}
          - {path: f/search/list_tables, args: {database: typo}}
          - {path: f/search/release_lock, args: {token: lock-typo}}
      - name: publishing fails
        args: {database: blank}
        expect_error: true
        expect_script_calls:
          - {path: f/search/take_lock, args: {database: blank}}
          - {path: f/search/list_tables, args: {database: blank}}
          - {path: f/search/publish, args: {database: blank}}
          - {path: f/search/release_lock, args: {token: lock-blank}}
      - name: the second and the last of five tables fail
        args: {database: crm}
        expect_error: 'could not reindex: old_users, old_ads'
        script_calls_of: [f/search/publish, f/search/release_lock]
        expect_script_calls:
          - {path: f/search/release_lock, args: {token: lock-crm}}
