summary: Apply corrections to contacts
schema:
  type: object
  required: [changes]
  properties:
    changes:
      type: array
      description: A missing, null or empty field is kept, and a dash erases it
      items:
        type: object
    atomic:
      type: boolean
      description: Stop at the first failed update and undo the earlier ones
value:
  modules:
    - id: reads
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: >-
            (flow_input.atomic ? flow_input.changes : [])
            .filter(c => (c.phone ?? '') !== '' || (c.owner ?? '') !== '')
            .map(c => c.id)
            .filter((id, i, all) => all.indexOf(id) === i)
        parallel: false
        skip_failures: true
        modules:
          - id: read
            value:
              type: script
              path: f/crm/get_contact
              input_transforms:
                id: { type: javascript, expr: flow_input.iter.value }
    - id: each
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: >-
            flow_input.changes
            .map(c => ({
            id: c.id,
            set_phone: (c.phone ?? '') !== '',
            set_owner: (c.owner ?? '') !== '',
            phone: c.phone === '-' ? null : c.phone,
            owner: c.owner === '-' ? null : c.owner }))
            .filter(c => c.set_phone || c.set_owner)
        parallel: false
        skip_failures: true
        modules:
          - id: update
            value:
              type: branchone
              branches:
                - expr: flow_input.iter.value.set_phone && flow_input.iter.value.set_owner
                  modules:
                    - id: update_both
                      value:
                        type: script
                        path: f/crm/update_contact
                        input_transforms:
                          id: { type: javascript, expr: flow_input.iter.value.id }
                          phone: { type: javascript, expr: flow_input.iter.value.phone }
                          owner: { type: javascript, expr: flow_input.iter.value.owner }
                - expr: flow_input.iter.value.set_phone
                  modules:
                    - id: update_phone
                      value:
                        type: script
                        path: f/crm/update_contact
                        input_transforms:
                          id: { type: javascript, expr: flow_input.iter.value.id }
                          phone: { type: javascript, expr: flow_input.iter.value.phone }
              default:
                - id: update_owner
                  value:
                    type: script
                    path: f/crm/update_contact
                    input_transforms:
                      id: { type: javascript, expr: flow_input.iter.value.id }
                      owner: { type: javascript, expr: flow_input.iter.value.owner }
            continue_on_error: true
          - id: check
            summary: In an atomic run, leave the loop at the first failure
            value:
              type: identity
            stop_after_if:
              expr: '!!flow_input.atomic && !!result.error'
              skip_if_stopped: false
    - id: undos
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: >-
            ((entries, reads, outs) =>
            ((ids, written) => written
            .map(c => c.id).reverse()
            .filter((id, i, all) => all.indexOf(id) === i)
            .map(id => ({
            id: id,
            before: reads[ids.indexOf(id)],
            set_phone: written.some(c => c.id === id && (c.phone ?? '') !== ''),
            set_owner: written.some(c => c.id === id && (c.owner ?? '') !== '') }))
            .filter(u => u.before && !u.before.error))(
            entries.map(c => c.id).filter((id, i, all) => all.indexOf(id) === i),
            flow_input.atomic && outs.some(o => o.error)
            ? entries.filter((c, i) => outs[i] && !outs[i].error) : []))(
            flow_input.changes.filter(c => (c.phone ?? '') !== '' || (c.owner ?? '') !== ''),
            results.reads, results.each)
        parallel: false
        skip_failures: true
        modules:
          - id: undo
            value:
              type: branchone
              branches:
                - expr: flow_input.iter.value.set_phone && flow_input.iter.value.set_owner
                  modules:
                    - id: undo_both
                      value:
                        type: script
                        path: f/crm/update_contact
                        input_transforms:
                          id: { type: javascript, expr: flow_input.iter.value.id }
                          phone: { type: javascript, expr: flow_input.iter.value.before.phone }
                          owner: { type: javascript, expr: flow_input.iter.value.before.owner }
                - expr: flow_input.iter.value.set_phone
                  modules:
                    - id: undo_phone
                      value:
                        type: script
                        path: f/crm/update_contact
                        input_transforms:
                          id: { type: javascript, expr: flow_input.iter.value.id }
                          phone: { type: javascript, expr: flow_input.iter.value.before.phone }
              default:
                - id: undo_owner
                  value:
                    type: script
                    path: f/crm/update_contact
                    input_transforms:
                      id: { type: javascript, expr: flow_input.iter.value.id }
                      owner: { type: javascript, expr: flow_input.iter.value.before.owner }
    - id: report
      value:
        type: script
        path: f/crm/file_report
        input_transforms:
          updated:
            type: javascript
            expr: (results.each).filter(o => !o.error)
          failed:
            type: javascript
            expr: >-
              (outs => flow_input.changes
              .filter(c => (c.phone ?? '') !== '' || (c.owner ?? '') !== '')
              .filter((c, i) => outs[i] && outs[i].error)
              .map(c => c.id))(results.each)
          restored:
            type: javascript
            expr: (results.undos).filter(o => !o.error)
          stuck:
            type: javascript
            expr: >-
              ((outs, undos) => (flow_input.atomic && outs.some(o => o.error) ? flow_input.changes : [])
              .filter(c => (c.phone ?? '') !== '' || (c.owner ?? '') !== '')
              .filter((c, i) => outs[i] && !outs[i].error)
              .map(c => c.id).reverse()
              .filter((id, i, all) => all.indexOf(id) === i)
              .filter(id => !undos.some(u => !u.error && String(u.id) === String(id))))(results.each, results.undos)
