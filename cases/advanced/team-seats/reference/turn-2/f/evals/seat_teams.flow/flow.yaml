summary: Grant seats to whole teams
schema:
  type: object
  required: [teams]
  properties:
    teams: {type: array}
value:
  modules:
  - id: work
    value:
      type: whileloopflow
      skip_failures: false
      modules:
      - id: state
        value:
          type: rawscript
          language: bun
          content: |
            export async function main(teams: any, state: any, reply: any) {
              state ??= { team: 0, member: 0, status: {}, fresh: [], undo: [], soldOut: false, closed: false };
              const { job } = state;
              if (job?.kind === "grant") {
                state.status[job.email] = reply.error ? "failed" : reply.has_seat ? "already" : "granted";
                if (reply.seat) state.fresh.push({ email: job.email, seat: reply.seat });
                if (reply.error) state.soldOut = reply.error.message.includes("no seats left");
                if (reply.error && teams[state.team].together) Object.assign(state, { undo: state.fresh, closed: true });
              } else if (job && !reply.error) {
                state.status[job.email] = "revoked";
                state.soldOut = false;
              }
              if (state.undo.length) return { ...state, job: { kind: "revoke", ...state.undo.pop() } };
              while (!state.soldOut && state.team < teams.length) {
                const team = teams[state.team];
                const member = team.members[state.member++];
                if (!member || state.closed || state.fresh.length >= (team.max_new ?? Infinity)) {
                  Object.assign(state, { team: state.team + 1, member: 0, fresh: [], closed: false });
                } else if ((state.status[member.email] ?? "revoked") === "revoked") {
                  return { ...state, job: { kind: "grant", email: member.email, team: team.name, role: member.role ?? "viewer" } };
                }
              }
              return { ...state, job: null };
            }
          input_transforms:
            teams: {type: javascript, expr: flow_input.teams}
            state: {type: javascript, expr: 'results.state ?? null'}
            reply: {type: javascript, expr: 'results.reply ?? null'}
        stop_after_if: {expr: '!result.job', skip_if_stopped: false}
      - id: grant
        value:
          type: flow
          path: f/seats/grant
          input_transforms:
            email: {type: javascript, expr: results.state.job.email}
            team: {type: javascript, expr: results.state.job.team}
            role: {type: javascript, expr: results.state.job.role}
            days: {type: static, value: 90}
        continue_on_error: true
        skip_if: {expr: results.state.job.kind !== 'grant'}
      - id: revoke
        value:
          type: script
          path: f/seats/revoke
          input_transforms:
            email: {type: javascript, expr: results.state.job.email}
            seat: {type: javascript, expr: results.state.job.seat}
        continue_on_error: true
        skip_if: {expr: results.state.job.kind !== 'revoke'}
      - id: reply
        value: {type: identity}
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
        status: {type: javascript, expr: results.work.at(-1).status}
