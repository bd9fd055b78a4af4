summary: Set up several new colleagues
schema:
  type: object
  required:
    - starters
  properties:
    starters:
      type: array
      items:
        type: object
        required:
          - name
        properties:
          name:
            type: string
          teams:
            type: array
            items:
              type: string
          site:
            type: string
value:
  modules:
    - id: people
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: flow_input.starters
        skip_failures: true
        parallel: false
        modules:
          - id: provision
            value:
              type: flow
              path: f/it/provision
              input_transforms:
                name:
                  type: javascript
                  expr: flow_input.iter.value.name
                teams:
                  type: javascript
                  expr: "flow_input.iter.value.teams ?? ['all-staff']"
                site:
                  type: javascript
                  expr: "flow_input.iter.value.site ?? 'HQ'"
            continue_on_error: true
          - id: classify
            summary: How provision ended for this person
            value:
              type: rawscript
              language: bun
              content: |
                function findTicket(value: any): any {
                  if (value === null || typeof value !== "object") return null;
                  if (value.ticket != null) return value.ticket;
                  for (const inner of Object.values(value)) {
                    const ticket = findTicket(inner);
                    if (ticket !== null) return ticket;
                  }
                  return null;
                }

                export function main(outcome: any) {
                  if (outcome?.ready) return { status: "ready", login: outcome.login };
                  if (outcome?.existed) return { status: "existing", login: outcome.login };
                  return { status: "failed", ticket: findTicket(outcome) };
                }
              input_transforms:
                outcome:
                  type: javascript
                  expr: results.provision
    - id: overview
      value:
        type: rawscript
        language: bun
        content: |
          export function main(starters: { name: string }[], outcomes: any[]) {
            const ready: string[] = [];
            const existing: string[] = [];
            const failed: { name: string; ticket: unknown }[] = [];
            starters.forEach((starter, i) => {
              const outcome = outcomes[i];
              if (outcome?.status === "ready") ready.push(outcome.login);
              else if (outcome?.status === "existing") existing.push(outcome.login);
              else failed.push({ name: starter.name, ticket: outcome?.ticket ?? null });
            });
            return { ready, existing, failed };
          }
        input_transforms:
          starters:
            type: javascript
            expr: flow_input.starters
          outcomes:
            type: javascript
            expr: results.people
