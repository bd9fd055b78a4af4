summary: Grant seats to whole teams
schema:
  type: object
  required: [teams]
  properties:
    teams: {type: array}
value:
  modules:
    - id: people
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(teams: { name: string; members: { email: string; role?: string }[] }[]) {
            const all = teams.flatMap((t) => t.members.map((m) => ({ email: m.email, team: t.name, role: m.role ?? "viewer" })));
            return all.filter((p, i) => all.findIndex((q) => q.email === p.email) === i);
          }
        input_transforms:
          teams: {type: javascript, expr: flow_input.teams}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.people}
        skip_failures: false
        modules:
          - id: attempt
            value:
              type: branchone
              branches:
                - expr: flow_input.iter.index > 0 && results.note.full
                  modules: []
              default:
                - id: grant
                  value:
                    type: flow
                    path: f/seats/grant
                    input_transforms:
                      email: {type: javascript, expr: flow_input.iter.value.email}
                      team: {type: javascript, expr: flow_input.iter.value.team}
                      role: {type: javascript, expr: flow_input.iter.value.role}
                      days: {type: static, value: 90}
                  continue_on_error: true
          - id: note
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(email: string, was_full: boolean, outcome: any) {
                  if (was_full) return { email, list: "not_tried", full: true };
                  if (outcome.error) return { email, list: "failed", full: /no seats left/.test(outcome.error.message) };
                  return { email, list: outcome.seat ? "granted" : "already", full: false };
                }
              input_transforms:
                email: {type: javascript, expr: flow_input.iter.value.email}
                was_full: {type: javascript, expr: flow_input.iter.index > 0 && results.note.full}
                outcome: {type: javascript, expr: results.attempt}
    - id: report
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(notes: { email: string; list: string }[]) {
            const lists = ["granted", "already", "failed", "not_tried"];
            return Object.fromEntries(lists.map((l) => [l, notes.filter((n) => n.list === l).map((n) => n.email)]));
          }
        input_transforms:
          notes: {type: javascript, expr: results.each}
