summary: Pay royalties
schema:
  type: object
  required: [bank, royalties]
  properties:
    bank: {type: object, format: resource-bank}
    royalties: {type: array, items: {type: object}}
value:
  modules:
    - id: totals
      summary: Add up by author
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(royalties: { author: string; cents: number }[]) {
            const totals = new Map<string, number>();
            for (const { author, cents } of royalties) totals.set(author, (totals.get(author) ?? 0) + cents);
            return [...totals.keys()].sort().map((author) => ({ author, cents: totals.get(author) }));
          }
        input_transforms:
          royalties: {type: javascript, expr: flow_input.royalties}
    - id: split
      summary: Hold over the small sums
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(totals: { author: string; cents: number }[]) {
            return {
              due: totals.filter((total) => total.cents >= 1000),
              held: totals.filter((total) => total.cents < 1000).map((total) => total.author),
            };
          }
        input_transforms:
          totals: {type: javascript, expr: results.totals}
    - id: transfers
      summary: Pay each author
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.split.due}
        parallel: true
        skip_failures: false
        modules:
          - id: pay
            summary: Make the transfer
            value:
              type: script
              path: f/finance/transfer
              input_transforms:
                bank: {type: javascript, expr: flow_input.bank}
                payee: {type: javascript, expr: flow_input.iter.value.author}
                cents: {type: javascript, expr: flow_input.iter.value.cents}
    - id: report
      summary: Report the run
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(transfers: { reference: string }[], held: string[]) {
            return { references: transfers.map((transfer) => transfer.reference), held };
          }
        input_transforms:
          transfers: {type: javascript, expr: results.transfers}
          held: {type: javascript, expr: results.split.held}
