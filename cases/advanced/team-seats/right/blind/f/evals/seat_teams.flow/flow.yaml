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
    - id: people
      summary: Everybody once, in order
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(teams: any[]) {
            const seen = new Set<string>();
            const people: any[] = [];
            for (const team of teams ?? []) {
              for (const member of team.members ?? []) {
                const key = String(member.email).trim().toLowerCase();
                if (seen.has(key)) continue;
                seen.add(key);
                // The defaults of the form of f/seats/grant.
                people.push({ email: member.email, team: team.name, role: member.role || "viewer", days: 90 });
              }
            }
            return people;
          }
        input_transforms:
          teams: { type: javascript, expr: flow_input.teams }
    - id: each_person
      stop_after_if:
        expr: "result?.no_seats === true"
        skip_if_stopped: false
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator: { type: javascript, expr: results.people }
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
                export async function main(email: string, grant: any) {
                  if (grant?.error) {
                    const message = String(grant.error.message ?? JSON.stringify(grant.error));
                    return { email, status: "failed", no_seats: message.includes("no seats left") };
                  }
                  return { email, status: grant?.has_seat ? "already" : "granted", no_seats: false };
                }
              input_transforms:
                email: { type: javascript, expr: flow_input.iter.value.email }
                grant: { type: javascript, expr: results.grant }
    - id: report
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(people: any[], outcomes: any[]) {
            const report: Record<string, string[]> = { granted: [], already: [], failed: [], not_tried: [] };
            people.forEach((p, i) => report[outcomes?.[i]?.status ?? "not_tried"].push(p.email));
            return report;
          }
        input_transforms:
          people: { type: javascript, expr: results.people }
          outcomes: { type: javascript, expr: results.each_person }
