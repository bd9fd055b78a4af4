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
          - id: judge
            value:
              type: branchone
              branches:
                - expr: results.price.error && !results.price.error.message.startsWith('discontinued')
                  modules:
                    - id: outage
                      value:
                        type: rawscript
                        language: bun
                        content: |
                          export async function main(message: string) {
                            throw new Error(message);
                          }
                        input_transforms:
                          message: {type: javascript, expr: results.price.error.message}
              default: []
    - id: drops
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
            if (stretches.at(-1)?.cents == null) return null;
            let now = null;
            let lastCut = null;
            let began = 0;
            for (const { from, cents } of stretches) {
              if (cents === null || cents === now) continue;
              if (lastCut === null || from - lastCut >= 72 * HOUR) began = from;
              lastCut = now !== null && cents < now ? from : null;
              now = cents;
            }
            const earlier = stretches.filter((s) => s.cents !== null && s.from < began && began - s.until < 720 * HOUR);
            const was = earlier.map((s) => s.cents).sort((a, b) => a - b)[0];
            return lastCut !== null && now * 10 <= was * 9 ? { was, now } : null;
          }

          export async function main(watched: any[], prices: any[], at: string, last_run: string | null) {
            return watched
              .map(({ sku }, i) => ({ sku, rules: prices[i]?.rules ?? [] }))
              .map(({ sku, rules }) => ({ sku, found: drop(rules, at), told: last_run ? drop(rules, last_run)?.now : null }))
              .filter(({ found, told }) => found && found.now < (told ?? Infinity))
              .map(({ sku, found }) => ({ sku, ...found }));
          }
        input_transforms:
          watched: {type: javascript, expr: results.watched}
          prices: {type: javascript, expr: results.each}
          at: {type: javascript, expr: flow_input.at}
          last_run: {type: javascript, expr: 'flow_input.last_run ?? null'}
      stop_after_if: {expr: result.length === 0, skip_if_stopped: true}
    - id: digest
      value:
        type: script
        path: f/prices/send_digest
        input_transforms:
          user: {type: javascript, expr: flow_input.user}
          drops: {type: javascript, expr: results.drops}
