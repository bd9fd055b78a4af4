summary: Tell a user about price drops on their watch list
schema:
  type: object
  required: [user, at]
  properties:
    user: {type: string}
    at: {type: string}
    last_run: {type: string}
value:
  modules:
    - id: watched
      value:
        type: script
        path: f/prices/list_watched
        input_transforms:
          user: {type: javascript, expr: flow_input.user}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.watched}
        skip_failures: false
        modules:
          - id: price
            value:
              type: script
              path: f/prices/get_price
              input_transforms:
                sku: {type: javascript, expr: flow_input.iter.value.sku}
            continue_on_error: true
          - id: compare
            value:
              type: rawscript
              language: bun
              content: |
                const HOUR = 3600e3;

                function instant(local: string) {
                  const clock = (time: number) => new Date(time).toLocaleString("sv-SE", { timeZone: "Europe/Berlin" }).replace(" ", "T");
                  const summer = Date.parse(`${local}+02:00`);
                  return clock(summer).startsWith(local) ? summer : summer + HOUR;
                }

                // The stretches of time up to `at`, in order, each with its price or null.
                function history(given: any[], at: number) {
                  const rules = given.map((rule) => ({ ...rule, from: instant(rule.from), until: rule.until ? instant(rule.until) : Infinity }));
                  const times = [...new Set(rules.flatMap((rule) => [rule.from, rule.until]))].filter((time) => time <= at).sort((a, b) => a - b);
                  return times.map((from, i) => {
                    let cents = null;
                    for (const rule of rules.filter((rule) => rule.from <= from && from < rule.until)) {
                      if (rule.sold_out) cents = null;
                      else if (rule.cents != null) cents = rule.cents;
                      else if (cents !== null) cents = Math.round((cents * (100 - rule.percent_off)) / 100);
                    }
                    return { from, until: times[i + 1] ?? Infinity, cents };
                  });
                }

                function drop(rules: any[], at: string) {
                  const stretches = history(rules, Date.parse(at));
                  const now = stretches.at(-1)?.cents ?? null;
                  if (now === null) return null;
                  const priced = stretches.filter(({ cents }) => cents !== null);
                  const changes = priced.filter(({ cents }, i) => cents !== priced[i - 1]?.cents);
                  const cut = (i: number) => i > 0 && changes[i].cents < changes[i - 1].cents;
                  let first = changes.length - 1;
                  if (!cut(first)) return null;
                  while (cut(first - 1) && changes[first].from - changes[first - 1].from < 72 * HOUR) first--;
                  const began = changes[first].from;
                  const before = priced.filter(({ from, until }) => from < began && until > began - 720 * HOUR);
                  const was = Math.min(...before.map(({ cents }) => cents));
                  return before.length > 0 && now * 10 <= was * 9 ? { was, now } : null;
                }

                export async function main(sku: string, price: any, at: string, last_run: string | null) {
                  if (price.error?.message.startsWith("discontinued")) return null;
                  if (price.error) throw new Error(price.error.message);
                  const found = drop(price.rules, at);
                  const known = last_run && drop(price.rules, last_run);
                  return found && !(known && known.now <= found.now) ? { sku, ...found } : null;
                }
              input_transforms:
                sku: {type: javascript, expr: flow_input.iter.value.sku}
                price: {type: javascript, expr: results.price}
                at: {type: javascript, expr: flow_input.at}
                last_run: {type: javascript, expr: 'flow_input.last_run ?? null'}
    - id: drops
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(value: any) {
            return value;
          }
        input_transforms:
          value: {type: javascript, expr: results.each.filter(Boolean)}
      stop_after_if: {expr: result.length === 0, skip_if_stopped: true}
    - id: digest
      value:
        type: script
        path: f/prices/send_digest
        input_transforms:
          user: {type: javascript, expr: flow_input.user}
          drops: {type: javascript, expr: results.drops}
