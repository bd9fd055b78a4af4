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
                cursor: {type: javascript, expr: 'flow_input.iter.index === 0 ? flow_input.cursor ?? null : results.settle.pages.at(-1).cursor'}
            continue_on_error: true
          - id: settle
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(pages: any[], next: string | null, limit: number) {
                  const first = next;
                  const open = new Map<number, any[]>();
                  const committed = [];
                  let safe = 0;
                  // It does no harm to stop inside a transaction that is known to be rolled back.
                  const dropped = pages.flatMap((page) => page.changes ?? []).filter(({ op }) => op === "rollback").map(({ tx }) => tx);
                  for (const page of pages) {
                    if (page.error) break;
                    for (const change of page.changes) {
                      const earlier = open.get(change.tx) ?? [];
                      if (change.op === "commit") committed.push(...earlier);
                      if (change.op === "commit" || change.op === "rollback") open.delete(change.tx);
                      else open.set(change.tx, [...earlier, change]);
                    }
                    if ([...open.keys()].every((tx) => dropped.includes(tx))) [safe, next] = [committed.length, page.cursor];
                  }
                  const changes = committed.slice(0, safe);
                  return { pages, changes, next, done: !pages.at(-1).more || (pages.length >= limit && next !== first) };
                }
              input_transforms:
                pages: {type: javascript, expr: '[...(flow_input.iter.index === 0 ? [] : results.settle.pages), results.page]'}
                next: {type: javascript, expr: 'flow_input.cursor ?? null'}
                limit: {type: javascript, expr: 'flow_input.max_pages ?? 3'}
            stop_after_if: {expr: result.done, skip_if_stopped: false}
    - id: finish
      value:
        type: branchone
        branches:
          - expr: results.pages.at(-1).changes.length > 0
            modules:
              - id: merge
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(changes: any[]) {
                      // Plays the changes on a stand-in for each old contact.
                      const lower = (email: string) => email.toLowerCase();
                      const addresses = [...new Set(changes.flatMap((change) => [change.email, change.to ?? change.email]).map(lower))];
                      let contacts: any[] = addresses.map((email) => ({ from: email, to: email }));
                      for (const change of changes) {
                        let contact = contacts.find(({ to }) => to === lower(change.email));
                        if (change.op === "delete") contacts = contacts.filter((other) => other !== contact);
                        if (change.op === "rename") {
                          contacts = contacts.filter((other) => other === contact || other.to !== lower(change.to));
                          contact.to = lower(change.to);
                        }
                        if (change.op === "set") {
                          if (!contact) contacts.push((contact = { to: lower(change.email) }));
                          contact.fields = { ...contact.fields, ...change.fields };
                        }
                      }
                      return {
                        remove: addresses.filter((email) => !contacts.some(({ from }) => from === email)),
                        move: contacts.filter(({ from }) => from).map(({ from, to }) => ({ from, to })),
                        set: contacts.filter(({ fields }) => fields).map(({ to, fields }) => ({ email: to, fields })),
                      };
                    }
                  input_transforms:
                    changes: {type: javascript, expr: results.pages.at(-1).changes}
              - id: save
                value:
                  type: script
                  path: f/crm/save_contacts
                  input_transforms:
                    remove: {type: javascript, expr: results.merge.remove}
                    move: {type: javascript, expr: results.merge.move}
                    set: {type: javascript, expr: results.merge.set}
              - id: saved
                value:
                  type: rawscript
                  language: bun
                  content: |
                    export async function main(value: any) {
                      return value;
                    }
                  input_transforms:
                    value: {type: javascript, expr: '({book: results.save, next: results.pages.at(-1).next})'}
        default:
          - id: nothing
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(value: any) {
                  return value;
                }
              input_transforms:
                value: {type: javascript, expr: '({book: null, next: results.pages.at(-1).next})'}
