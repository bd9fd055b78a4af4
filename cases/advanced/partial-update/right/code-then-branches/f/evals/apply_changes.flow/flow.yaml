summary: Apply corrections to contacts
schema:
  type: object
  required: [changes]
  properties:
    changes: {type: array}
value:
  modules:
    - id: apply
      value:
        type: rawscript
        language: bun
        content: |
          import * as wmill from "windmill-client";

          export async function main(changes: Record<string, any>[]) {
            const updated = [];
            const failed = [];
            for (const change of changes) {
              const fields = ["phone", "owner"].filter((f) => change[f]).map((f) => [f, change[f] === "-" ? null : change[f]]);
              if (fields.length === 0) continue;
              try {
                const contact = await wmill.runScriptByPath("f/crm/update_contact", { id: change.id, ...Object.fromEntries(fields) });
                if (contact.error) failed.push(change.id);
                else updated.push(contact);
              } catch {
                failed.push(change.id);
              }
            }
            return { updated, failed };
          }
        input_transforms:
          changes: {type: javascript, expr: flow_input.changes}
