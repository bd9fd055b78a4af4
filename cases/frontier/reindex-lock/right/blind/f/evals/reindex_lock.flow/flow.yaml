summary: Rebuild a database's search index
schema:
  type: object
  required:
    - database
  properties:
    database:
      type: string
value:
  modules:
    - id: lock
      summary: Take the lock, or fail the run here
      value:
        type: script
        path: f/search/take_lock
        input_transforms:
          database:
            type: javascript
            expr: flow_input.database
    - id: tables
      summary: List the tables
      continue_on_error: true
      value:
        type: script
        path: f/search/list_tables
        input_transforms:
          database:
            type: javascript
            expr: flow_input.database
    - id: each
      summary: Reindex the tables, three at a time
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: 'Array.isArray(results.tables) ? results.tables : []'
        parallel: true
        parallelism:
          type: static
          value: 3
        skip_failures: true
        modules:
          - id: reindex
            value:
              type: script
              path: f/search/reindex
              input_transforms:
                database:
                  type: javascript
                  expr: flow_input.database
                table:
                  type: javascript
                  expr: flow_input.iter.value
    - id: publish
      summary: Publish, only if every table was reindexed
      continue_on_error: true
      skip_if:
        expr: '!Array.isArray(results.tables) || (results.each ?? []).some((r) => !r || !!r.error)'
      value:
        type: script
        path: f/search/publish
        input_transforms:
          database:
            type: javascript
            expr: flow_input.database
    - id: release
      summary: Release the lock, whatever happened above
      continue_on_error: true
      value:
        type: script
        path: f/search/release_lock
        input_transforms:
          token:
            type: javascript
            expr: results.lock.token
    - id: done
      summary: Fail if anything failed, otherwise return the row count
      value:
        type: rawscript
        language: bun
        content: '!inline done.inline_script.ts'
        input_transforms:
          tables:
            type: javascript
            expr: results.tables
          reindexed:
            type: javascript
            expr: results.each
          published:
            type: javascript
            expr: results.publish
          released:
            type: javascript
            expr: results.release
