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
          - id: check
            value: {type: identity}
            stop_after_if: {expr: 'result.error?.message.includes(''no seats left'')', skip_if_stopped: false}
    - id: report
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(people: { email: string }[], outcomes: any[]) {
            const report: Record<string, string[]> = { granted: [], already: [], failed: [], not_tried: [] };
            people.forEach(({ email }, i) => {
              const outcome = outcomes[i];
              report[!outcome ? "not_tried" : outcome.error ? "failed" : outcome.has_seat ? "already" : "granted"].push(email);
            });
            return report;
          }
        input_transforms:
          people: {type: javascript, expr: results.people}
          outcomes: {type: javascript, expr: results.each}
