summary: Apply corrections to contacts
schema:
  type: object
  required: [changes]
  properties:
    changes: {type: array}
value:
  modules:
    - id: todo
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(changes: { id: number; phone?: string | null; owner?: string | null }[]) {
            return changes.filter((change) => change.phone || change.owner);
          }
        input_transforms:
          changes: {type: javascript, expr: flow_input.changes}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.todo}
        skip_failures: true
        modules:
          - id: fields
            value:
              type: branchone
              branches:
                - expr: '!flow_input.iter.value.owner'
                  modules:
                    - id: phone_only
                      value:
                        type: script
                        path: f/crm/update_contact
                        input_transforms:
                          id: {type: javascript, expr: flow_input.iter.value.id}
                          phone: {type: javascript, expr: 'flow_input.iter.value.phone === ''-'' ? null : flow_input.iter.value.phone'}
                - expr: '!flow_input.iter.value.phone'
                  modules:
                    - id: owner_only
                      value:
                        type: script
                        path: f/crm/update_contact
                        input_transforms:
                          id: {type: javascript, expr: flow_input.iter.value.id}
                          owner: {type: javascript, expr: 'flow_input.iter.value.owner === ''-'' ? null : flow_input.iter.value.owner'}
              default:
                - id: both
                  value:
                    type: script
                    path: f/crm/update_contact
                    input_transforms:
                      id: {type: javascript, expr: flow_input.iter.value.id}
                      phone: {type: javascript, expr: 'flow_input.iter.value.phone === ''-'' ? null : flow_input.iter.value.phone'}
                      owner: {type: javascript, expr: 'flow_input.iter.value.owner === ''-'' ? null : flow_input.iter.value.owner'}
    - id: report
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(todo: { id: number }[], outcomes: any[]) {
            return { updated: outcomes.filter((o) => !o.error), failed: todo.filter((_, i) => outcomes[i].error).map((c) => c.id) };
          }
        input_transforms:
          todo: {type: javascript, expr: results.todo}
          outcomes: {type: javascript, expr: results.each}
