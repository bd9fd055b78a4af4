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
value:
  modules:
    - id: plan
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(changes: any[]) {
            const given = (v: any) => v !== undefined && v !== null && v !== "";
            const value = (v: any) => (given(v) && v !== "-" ? v : null);
            return (changes ?? [])
              .map((c) => ({
                id: c.id,
                set_phone: given(c.phone),
                set_owner: given(c.owner),
                phone: value(c.phone),
                owner: value(c.owner),
              }))
              .filter((c) => c.set_phone || c.set_owner);
          }
        input_transforms:
          changes: { type: javascript, expr: flow_input.changes }
    - id: each
      value:
        type: forloopflow
        iterator: { type: javascript, expr: results.plan }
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
    - id: summary
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(plan: any[], outcomes: any[]) {
            const updated: any[] = [];
            const failed: any[] = [];
            plan.forEach((entry, i) => {
              const outcome = outcomes[i];
              if (!outcome || outcome.error) failed.push(entry.id);
              else updated.push(outcome);
            });
            return { updated, failed };
          }
        input_transforms:
          plan: { type: javascript, expr: results.plan }
          outcomes: { type: javascript, expr: results.each }
