summary: Bring the CRM's changes into our address book
schema:
  type: object
  properties:
    cursor: {type: string}
    max_pages: {type: integer}
value:
  modules:
    - id: pages
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: page
            value:
              type: script
              path: f/crm/list_changes
              input_transforms:
                cursor: {type: javascript, expr: 'flow_input.iter.index === 0 ? flow_input.cursor ?? null : results.track.page.cursor'}
            continue_on_error: true
          - id: track
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(page: any, before: any, enough: boolean) {
                  if (page.error) return { page, done: true };
                  const open = new Set(before.ends.at(-1));
                  let ends = before.ends; // The transactions that stand in the way at the end of each page.
                  for (const { tx, op } of page.changes) {
                    if (op === "commit" || op === "rollback") open.delete(tx);
                    else open.add(tx);
                    if (op === "rollback") ends = ends.map((end) => end.filter((other) => other !== tx));
                  }
                  ends = [...ends, [...open]];
                  return { page, ends, done: !page.more || (enough && ends.some((end) => end.length === 0)) };
                }
              input_transforms:
                page: {type: javascript, expr: results.page}
                before: {type: javascript, expr: 'flow_input.iter.index === 0 ? {ends: []} : results.track'}
                enough: {type: javascript, expr: 'flow_input.iter.index + 1 >= (flow_input.max_pages ?? 3)'}
            stop_after_if: {expr: result.done, skip_if_stopped: false}
    - id: merge
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(pages: any[], next: string | null) {
            const open = new Map<number, any[]>();
            const committed = [];
            let safe = 0;
            for (const page of pages) {
              if (page.error) break;
              for (const change of page.changes) {
                const earlier = open.get(change.tx) ?? [];
                if (change.op === "commit") committed.push(...earlier);
                if (change.op === "commit" || change.op === "rollback") open.delete(change.tx);
                else open.set(change.tx, [...earlier, change]);
              }
              if (open.size === 0) [safe, next] = [committed.length, page.cursor];
            }
            const changes = committed.slice(0, safe);

            // For each address that was touched: null if it ends up empty, or else which old contact is there, and what was set on it.
            const now = new Map<string, any>();
            for (const change of changes) {
              const email = change.email.toLowerCase();
              const contact = now.has(email) ? now.get(email) : { from: email };
              now.set(email, change.op === "set" ? { from: contact?.from, fields: { ...contact?.fields, ...change.fields } } : null);
              if (change.op === "rename") now.set(change.to.toLowerCase(), contact);
            }
            const kept = [...now].filter(([, contact]) => contact);
            return {
              next,
              any: changes.length > 0,
              remove: [...now.keys()].filter((email) => !kept.some(([, contact]) => contact.from === email)),
              move: kept.filter(([to, { from }]) => from && from !== to).map(([to, { from }]) => ({ from, to })),
              set: kept.filter(([, { fields }]) => fields).map(([email, { fields }]) => ({ email, fields })),
            };
          }
        input_transforms:
          pages: {type: javascript, expr: results.pages.map(read => read.page)}
          next: {type: javascript, expr: 'flow_input.cursor ?? null'}
    - id: save
      value:
        type: script
        path: f/crm/save_contacts
        input_transforms:
          remove: {type: javascript, expr: results.merge.remove}
          move: {type: javascript, expr: results.merge.move}
          set: {type: javascript, expr: results.merge.set}
      skip_if: {expr: '!results.merge.any'}
    - id: done
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(value: any) {
            return value;
          }
        input_transforms:
          value: {type: javascript, expr: '({book: results.merge.any ? results.save : null, next: results.merge.next})'}
