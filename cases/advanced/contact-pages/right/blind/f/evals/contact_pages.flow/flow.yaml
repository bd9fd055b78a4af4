summary: Update the address book from the CRM's change log
schema:
  type: object
  required: []
  properties:
    cursor:
      type: string
      description: Where to start. At the beginning if left out
    max_pages:
      type: integer
      minimum: 1
      default: 3
value:
  modules:
    - id: read
      stop_after_if:
        expr: "result?.done === true"
        skip_if_stopped: false
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: page
            continue_on_error: true
            value:
              type: script
              path: f/crm/list_changes
              input_transforms:
                cursor:
                  type: javascript
                  expr: "flow_input.iter.index > 0 ? results.progress.cursor : (flow_input.cursor || undefined)"
          - id: progress
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(before: any, page: any, start: any, max_pages: number) {
                  const failed = !page || !!page.error;
                  const pages: any[] = [...(before?.pages ?? [])];
                  if (!failed) pages.push({ changes: page.changes ?? [], cursor: page.cursor });

                  // Nobody will ever have to save a transaction that rolls back.
                  const rolledBack = new Set(
                    pages.flatMap((p) => p.changes).filter((c) => c.op === "rollback").map((c) => c.tx),
                  );
                  const open = new Set();
                  let next = start ?? null;
                  let safe = 0;
                  pages.forEach((p, i) => {
                    for (const c of p.changes) {
                      if (c.op === "commit") open.delete(c.tx);
                      else if (!rolledBack.has(c.tx)) open.add(c.tx);
                    }
                    if (open.size === 0) {
                      next = p.cursor ?? next;
                      safe = i + 1;
                    }
                  });

                  const moved = next !== (start ?? null);
                  const done = failed || !page.more || (pages.length >= max_pages && moved);
                  return { pages, cursor: failed ? null : page.cursor, next, safe, done };
                }
              input_transforms:
                before: { type: javascript, expr: "flow_input.iter.index > 0 ? results.progress : null" }
                page: { type: javascript, expr: results.page }
                start: { type: javascript, expr: "flow_input.cursor || null" }
                max_pages: { type: javascript, expr: "flow_input.max_pages ?? 3" }
    - id: plan
      summary: Fold the committed changes into one save
      value:
        type: rawscript
        language: bun
        content: |
          // origin: the address at which the contact was before this run, or null if it is new.
          // fields: what to set on it, or null if nothing was set.
          type Contact = { origin: string | null; fields: Record<string, any> | null };

          export async function main(state: any) {
            const pending = new Map<any, any[]>();
            const changes: any[] = [];
            for (const c of state.pages.slice(0, state.safe).flatMap((p: any) => p.changes)) {
              if (c.op === "commit") {
                for (const change of pending.get(c.tx) ?? []) changes.push(change);
                pending.delete(c.tx);
              } else if (c.op === "rollback") {
                pending.delete(c.tx);
              } else {
                if (!pending.has(c.tx)) pending.set(c.tx, []);
                pending.get(c.tx)!.push(c);
              }
            }

            const book = new Map<string, Contact | null>();
            const at = (email: string): Contact | null =>
              book.has(email) ? book.get(email)! : { origin: email, fields: null };
            for (const c of changes) {
              const email = c.email.toLowerCase();
              if (c.op === "set") {
                const old = at(email);
                book.set(email, { origin: old?.origin ?? null, fields: { ...old?.fields, ...c.fields } });
              } else if (c.op === "delete") {
                book.set(email, null);
              } else if (c.op === "rename") {
                const to = c.to.toLowerCase();
                if (to === email) continue;
                book.set(to, at(email));
                book.set(email, null);
              }
            }

            const kept = new Set([...book.values()].map((c) => c?.origin));
            const remove = [...book.keys()].filter((email) => !kept.has(email));
            const move: any[] = [];
            const set: any[] = [];
            for (const [email, c] of book) {
              if (!c) continue;
              if (c.origin !== null && c.origin !== email) move.push({ from: c.origin, to: email });
              if (c.fields) set.push({ email, fields: c.fields });
            }
            return { remove, move, set, needed: changes.length > 0, next: state.next };
          }
        input_transforms:
          state: { type: javascript, expr: "results.read.slice(-1)[0]" }
    - id: save
      skip_if:
        expr: "!results.plan.needed"
      value:
        type: script
        path: f/crm/save_contacts
        input_transforms:
          remove: { type: javascript, expr: results.plan.remove }
          move: { type: javascript, expr: results.plan.move }
          set: { type: javascript, expr: results.plan.set }
    - id: answer
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(book: any, next: any) {
            return { book: book ?? null, next: next ?? null };
          }
        input_transforms:
          book: { type: javascript, expr: "results.plan.needed ? results.save : null" }
          next: { type: javascript, expr: results.plan.next }
