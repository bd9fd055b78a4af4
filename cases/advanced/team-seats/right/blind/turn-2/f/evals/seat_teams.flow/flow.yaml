summary: Grant seats to whole teams
schema:
  type: object
  required: [teams]
  properties:
    teams:
      type: array
      items:
        type: object
        required: [name, members]
        properties:
          name: { type: string }
          max_new: { type: integer, minimum: 0 }
          together: { type: boolean }
          members:
            type: array
            items:
              type: object
              required: [email]
              properties:
                email: { type: string }
                role: { type: string }
value:
  modules:
    - id: each_team
      stop_after_if:
        expr: "result?.out_of_seats === true"
        skip_if_stopped: false
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator: { type: javascript, expr: "flow_input.teams ?? []" }
        modules:
          - id: plan
            summary: Whose turn it is in this team
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(team: any, before: any) {
                  const status: Record<string, string> = before?.status ?? {};
                  const max_new = team.max_new ?? null;
                  const together = !!team.together;
                  const seen = new Set<string>();
                  const todo: any[] = [];
                  for (const member of max_new === 0 ? [] : team.members ?? []) {
                    const key = String(member.email).trim().toLowerCase();
                    if (seen.has(key) || (status[key] && status[key] !== "revoked")) continue;
                    seen.add(key);
                    // viewer and 90 are the defaults of the form of f/seats/grant.
                    todo.push({ key, email: member.email, team: team.name, role: member.role || "viewer", days: 90, max_new, together });
                  }
                  return { status, todo, together };
                }
              input_transforms:
                team: { type: javascript, expr: flow_input.iter.value }
                before: { type: javascript, expr: "flow_input.iter.index > 0 ? results.settle : null" }
          - id: each_person
            stop_after_if:
              expr: "result?.end_team === true"
              skip_if_stopped: false
            value:
              type: forloopflow
              parallel: false
              skip_failures: false
              iterator: { type: javascript, expr: results.plan.todo }
              modules:
                - id: grant
                  continue_on_error: true
                  value:
                    type: flow
                    path: f/seats/grant
                    input_transforms:
                      email: { type: javascript, expr: flow_input.iter.value.email }
                      team: { type: javascript, expr: flow_input.iter.value.team }
                      role: { type: javascript, expr: flow_input.iter.value.role }
                      days: { type: javascript, expr: flow_input.iter.value.days }
                - id: outcome
                  value:
                    type: rawscript
                    language: bun
                    content: |
                      export async function main(person: any, grant: any, so_far: number) {
                        const failed = !!grant?.error;
                        const no_seats = failed && String(grant.error.message ?? JSON.stringify(grant.error)).includes("no seats left");
                        const status = failed ? "failed" : grant?.has_seat ? "already" : "granted";
                        const count = so_far + (status === "granted" ? 1 : 0);
                        const full = person.max_new != null && count >= person.max_new;
                        return {
                          key: person.key,
                          email: person.email,
                          seat: grant?.seat ?? null,
                          status,
                          count,
                          no_seats,
                          end_team: no_seats || (failed && person.together) || full,
                        };
                      }
                    input_transforms:
                      person: { type: javascript, expr: flow_input.iter.value }
                      grant: { type: javascript, expr: results.grant }
                      so_far: { type: javascript, expr: "flow_input.iter.index > 0 ? results.outcome.count : 0" }
          - id: review
            summary: Which seats must be taken back
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(outcomes: any[], together: boolean) {
                  const undo = together && outcomes.some((o) => o.status === "failed");
                  return { outcomes, take_back: undo ? outcomes.filter((o) => o.status === "granted").reverse() : [] };
                }
              input_transforms:
                outcomes: { type: javascript, expr: "results.plan.todo.length ? results.each_person : []" }
                together: { type: javascript, expr: results.plan.together }
          - id: each_revoke
            value:
              type: forloopflow
              parallel: false
              skip_failures: true
              iterator: { type: javascript, expr: results.review.take_back }
              modules:
                - id: revoke
                  value:
                    type: script
                    path: f/seats/revoke
                    input_transforms:
                      email: { type: javascript, expr: flow_input.iter.value.email }
                      seat: { type: javascript, expr: flow_input.iter.value.seat }
          - id: settle
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(before: any, review: any, revokes: any) {
                  const status = { ...before };
                  for (const o of review.outcomes) status[o.key] = o.status;
                  const back = review.take_back.filter((_: any, i: number) => revokes?.[i] && !revokes[i].error);
                  for (const o of back) status[o.key] = "revoked";
                  return { status, out_of_seats: back.length === 0 && review.outcomes.some((o: any) => o.no_seats) };
                }
              input_transforms:
                before: { type: javascript, expr: results.plan.status }
                review: { type: javascript, expr: results.review }
                revokes: { type: javascript, expr: results.each_revoke }
    - id: report
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(teams: any[], states: any[]) {
            const status = states?.[states.length - 1]?.status ?? {};
            const report: Record<string, string[]> = { granted: [], already: [], failed: [], not_tried: [], revoked: [] };
            const seen = new Set<string>();
            for (const member of (teams ?? []).flatMap((t) => t.members ?? [])) {
              const key = String(member.email).trim().toLowerCase();
              if (seen.has(key)) continue;
              seen.add(key);
              report[status[key] ?? "not_tried"].push(member.email);
            }
            return report;
          }
        input_transforms:
          teams: { type: javascript, expr: flow_input.teams }
          states: { type: javascript, expr: results.each_team }
