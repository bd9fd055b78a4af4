summary: Set up the new starters
schema:
  type: object
  required: [starters]
  properties:
    starters: {type: array, items: {type: object}}
value:
  modules:
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.starters}
        skip_failures: true
        modules:
          - id: provision
            value:
              type: flow
              path: f/it/provision
              input_transforms:
                name: {type: javascript, expr: flow_input.iter.value.name}
                teams: {type: javascript, expr: 'flow_input.iter.value.teams ?? [''all-staff'']'}
                site: {type: javascript, expr: flow_input.iter.value.site}
    - id: lists
      value:
        type: rawscript
        language: bun
        content: |
          export function main(starters: { name: string }[], ends: any[]) {
            return {
              ready: ends.filter((end) => end.ready).map((end) => end.login),
              existing: ends.filter((end) => end.existed).map((end) => end.login),
              failed: ends.flatMap((end, i) => (end.ready || end.existed ? [] : [{ name: starters[i].name, ticket: [end].flat().at(-1).ticket }])),
            };
          }
        input_transforms:
          starters: {type: javascript, expr: flow_input.starters}
          ends: {type: javascript, expr: results.each}
