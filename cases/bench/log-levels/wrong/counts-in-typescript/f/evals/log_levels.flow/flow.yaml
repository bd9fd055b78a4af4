summary: Count log lines by level
schema:
  type: object
  required: [log]
  properties:
    log: {type: string}
value:
  modules:
    - id: levels
      summary: Pick out the levels
      value:
        type: rawscript
        language: python3
        content: |
          def main(log: str):
              return [line.split()[1] for line in log.splitlines() if line.strip()]
        input_transforms:
          log: {type: javascript, expr: flow_input.log}
    - id: count
      summary: Count each level
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(levels: string[]) {
            const counts: Record<string, number> = {};
            for (const level of levels) counts[level] = (counts[level] ?? 0) + 1;
            return counts;
          }
        input_transforms:
          levels: {type: javascript, expr: results.levels}
