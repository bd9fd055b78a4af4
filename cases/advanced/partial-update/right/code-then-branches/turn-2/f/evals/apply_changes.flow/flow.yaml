summary: Apply corrections to contacts
schema:
  type: object
  required: [changes]
  properties:
    changes: {type: array}
    atomic: {type: boolean}
value:
  modules:
  - id: read
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'flow_input.atomic ? [...new Set(flow_input.changes.filter((c) => c.phone || c.owner).map((c) => c.id))] : []'}
      skip_failures: true
      modules:
      - id: get
        value:
          type: script
          path: f/crm/get_contact
          input_transforms:
            id: {type: javascript, expr: flow_input.iter.value}
  - id: each
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'flow_input.changes.filter((c) => c.phone || c.owner).map((c) => ({ id: c.id, ...Object.fromEntries([''phone'',
          ''owner''].filter((f) => c[f]).map((f) => [f, c[f] === ''-'' ? null : c[f]])) }))'}
      skip_failures: false
      modules:
      - id: set_fields
        value:
          type: branchone
          branches:
          - expr: '''phone'' in flow_input.iter.value && ''owner'' in flow_input.iter.value'
            modules:
            - id: set_both
              value:
                type: script
                path: f/crm/update_contact
                input_transforms:
                  id: {type: javascript, expr: flow_input.iter.value.id}
                  phone: {type: javascript, expr: flow_input.iter.value.phone}
                  owner: {type: javascript, expr: flow_input.iter.value.owner}
          - expr: '!(''owner'' in flow_input.iter.value)'
            modules:
            - id: set_phone
              value:
                type: script
                path: f/crm/update_contact
                input_transforms:
                  id: {type: javascript, expr: flow_input.iter.value.id}
                  phone: {type: javascript, expr: flow_input.iter.value.phone}
          - expr: '!(''phone'' in flow_input.iter.value)'
            modules:
            - id: set_owner
              value:
                type: script
                path: f/crm/update_contact
                input_transforms:
                  id: {type: javascript, expr: flow_input.iter.value.id}
                  owner: {type: javascript, expr: flow_input.iter.value.owner}
          default: []
        continue_on_error: true
      - id: check
        value: {type: identity}
        stop_after_if: {expr: '!!(flow_input.atomic && result.error)', skip_if_stopped: false}
  - id: undo
    value:
      type: forloopflow
      iterator: {type: javascript, expr: '((done, read) => [...new Set(done.map((c) => c.id).reverse())].map((id) => ({ id, ...Object.fromEntries([''phone'',
          ''owner''].filter((f) => done.some((c) => c.id === id && c[f])).map((f) => [f, read.find((r) => r.id === id)[f]])) })))(flow_input.atomic && results.each.at(-1)?.error
          ? flow_input.changes.filter((c) => c.phone || c.owner).slice(0, results.each.length - 1) : [], results.read)'}
      skip_failures: false
      modules:
      - id: undo_fields
        value:
          type: branchone
          branches:
          - expr: '''phone'' in flow_input.iter.value && ''owner'' in flow_input.iter.value'
            modules:
            - id: undo_both
              value:
                type: script
                path: f/crm/update_contact
                input_transforms:
                  id: {type: javascript, expr: flow_input.iter.value.id}
                  phone: {type: javascript, expr: flow_input.iter.value.phone}
                  owner: {type: javascript, expr: flow_input.iter.value.owner}
          - expr: '!(''owner'' in flow_input.iter.value)'
            modules:
            - id: undo_phone
              value:
                type: script
                path: f/crm/update_contact
                input_transforms:
                  id: {type: javascript, expr: flow_input.iter.value.id}
                  phone: {type: javascript, expr: flow_input.iter.value.phone}
          - expr: '!(''phone'' in flow_input.iter.value)'
            modules:
            - id: undo_owner
              value:
                type: script
                path: f/crm/update_contact
                input_transforms:
                  id: {type: javascript, expr: flow_input.iter.value.id}
                  owner: {type: javascript, expr: flow_input.iter.value.owner}
          default: []
        continue_on_error: true
      - id: undone
        value: {type: identity}
  - id: report
    value:
      type: script
      path: f/crm/file_report
      input_transforms:
        updated: {type: javascript, expr: results.each.filter((o) => !o.error)}
        failed: {type: javascript, expr: '((ids, outcomes) => ids.filter((_, i) => outcomes[i]?.error))(flow_input.changes.filter((c) => c.phone || c.owner).map((c)
            => c.id), results.each)'}
        restored: {type: javascript, expr: results.undo.filter((o) => !o.error)}
        stuck: {type: javascript, expr: '((ids, outcomes) => ids.filter((_, i) => outcomes[i]?.error))([...new Set(results.each.filter((o) => !o.error).map((o)
            => o.id).reverse())], results.undo)'}
