summary: Grant seats to whole teams
schema:
  type: object
  required: [teams]
  properties:
    teams: {type: array}
value:
  modules:
  - id: teams
    value:
      type: forloopflow
      iterator: {type: javascript, expr: flow_input.teams}
      skip_failures: false
      modules:
      - id: start
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(last: any, team: any) {
              return { status: last?.status ?? {}, stopped: !!last?.stopped, team, fresh: [], closed: false };
            }
          input_transforms:
            last: {type: javascript, expr: 'flow_input.iter.index ? results.finish : null'}
            team: {type: javascript, expr: flow_input.iter.value}
      - id: members
        value:
          type: forloopflow
          iterator: {type: javascript, expr: results.start.team.members}
          skip_failures: false
          modules:
          - id: before
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(state: any, member: any) {
                  const wanted = !state.stopped && !state.closed && state.fresh.length < (state.team.max_new ?? Infinity);
                  const free = (state.status[member.email] ?? "revoked") === "revoked";
                  return { state, job: wanted && free ? { email: member.email, team: state.team.name, role: member.role ?? "viewer" } : null };
                }
              input_transforms:
                state: {type: javascript, expr: 'flow_input.iter.index ? results.after : results.start'}
                member: {type: javascript, expr: flow_input.iter.value}
          - id: grant
            value:
              type: flow
              path: f/seats/grant
              input_transforms:
                email: {type: javascript, expr: results.before.job.email}
                team: {type: javascript, expr: results.before.job.team}
                role: {type: javascript, expr: results.before.job.role}
                days: {type: static, value: 90}
            continue_on_error: true
            skip_if: {expr: '!results.before.job'}
          - id: after
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(before: any, reply: any) {
                  const { state, job } = before;
                  if (!job) return state;
                  state.status[job.email] = reply.error ? "failed" : reply.seat ? "granted" : "already";
                  if (reply.seat) state.fresh.unshift(reply);
                  if (!reply.error) return state;
                  return { ...state, closed: !!state.team.together, stopped: reply.error.message.includes("no seats left") };
                }
              input_transforms:
                before: {type: javascript, expr: results.before}
                reply: {type: javascript, expr: results.grant}
      - id: undo
        value:
          type: forloopflow
          iterator: {type: javascript, expr: 'results.members.at(-1)?.closed ? results.members.at(-1).fresh : []'}
          skip_failures: false
          modules:
          - id: revoke
            value:
              type: script
              path: f/seats/revoke
              input_transforms:
                email: {type: javascript, expr: flow_input.iter.value.email}
                seat: {type: javascript, expr: flow_input.iter.value.seat}
            continue_on_error: true
          - id: undone
            value: {type: identity}
      - id: finish
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(state: any, undone: any) {
              for (const { email } of undone.filter((u) => !u.error)) {
                state.status[email] = "revoked";
                state.stopped = false;
              }
              return state;
            }
          input_transforms:
            state: {type: javascript, expr: 'results.members.at(-1) ?? results.start'}
            undone: {type: javascript, expr: results.undo}
  - id: report
    value:
      type: rawscript
      language: bun
      content: |
        export async function main(teams: any, status: any) {
          const report: any = { granted: [], already: [], failed: [], revoked: [], not_tried: [] };
          for (const email of new Set<string>(teams.flatMap((t) => t.members.map((m) => m.email)))) report[status[email] ?? "not_tried"].push(email);
          return report;
        }
      input_transforms:
        teams: {type: javascript, expr: flow_input.teams}
        status: {type: javascript, expr: 'results.teams.at(-1)?.status ?? {}'}
