summary: Tell a user about price drops on their watch list
schema:
  type: object
  required: [user, at]
  properties:
    user:
      type: string
    at:
      type: string
      format: date-time
      description: The moment to judge by, with an offset or Z
    last_run:
      type: string
      format: date-time
      description: The moment of the last run, with an offset or Z
value:
  modules:
    - id: watched
      value:
        type: script
        path: f/prices/list_watched
        input_transforms:
          user: { type: javascript, expr: flow_input.user }
    - id: each
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: 'Array.from(new Set(results.watched.map(item => item.sku)))'
        parallel: false
        skip_failures: false
        modules:
          - id: price
            value:
              type: script
              path: f/prices/get_price
              input_transforms:
                sku: { type: javascript, expr: flow_input.iter.value }
            continue_on_error: true
          - id: compare
            value:
              type: rawscript
              language: bun
              content: |
                const MINUTE = 60_000;
                const HOUR = 60 * MINUTE;
                const clock = new Intl.DateTimeFormat("en-US", {
                  timeZone: "Europe/Berlin", hourCycle: "h23",
                  year: "numeric", month: "numeric", day: "numeric",
                  hour: "numeric", minute: "numeric", second: "numeric",
                });

                // What the shop's clock reads at t, expressed as if it were UTC.
                function wall(t: number): number {
                  const p: any = {};
                  for (const part of clock.formatToParts(new Date(t))) p[part.type] = Number(part.value);
                  return Date.UTC(p.year, p.month - 1, p.day, p.hour, p.minute, p.second);
                }

                // The first moment at which the shop's clock reaches a local time.
                function instant(local: string): number {
                  const target = Date.parse(local + "Z");
                  if (Number.isNaN(target)) throw new Error(`invalid shop time: ${local}`);
                  let t = target - 2 * HOUR;
                  if (wall(t) === target) return t;
                  if (wall(t + HOUR) === target) return t + HOUR;
                  while (wall(t) < target) t += MINUTE;
                  return t;
                }

                type Span = { start: number; end: number; cents: number | null };

                function history(raw: any[]): Span[] {
                  const rules = raw.map((r) => ({
                    ...r,
                    start: r.from ? instant(r.from) : -Infinity,
                    end: r.until ? instant(r.until) : Infinity,
                  }));
                  const times = [...new Set<number>(rules.flatMap((r) => [r.start, r.end]))]
                    .filter((t) => t !== Infinity)
                    .sort((a, b) => a - b);
                  return times.map((start, i) => {
                    let cents: number | null = null;
                    for (const r of rules) {
                      if (start < r.start || start >= r.end) continue;
                      if (r.sold_out === true) cents = null;
                      else if (r.cents != null) cents = r.cents;
                      else if (r.percent_off != null && cents !== null) {
                        cents = Math.floor((cents * (100 - r.percent_off) + 50) / 100);
                      }
                    }
                    return { start, end: times[i + 1] ?? Infinity, cents };
                  });
                }

                function dropAt(spans: Span[], moment: string) {
                  const t = Date.parse(moment);
                  if (Number.isNaN(t)) throw new Error(`invalid timestamp: ${moment}`);
                  const past = spans.filter((s) => s.start <= t);
                  const now = past.at(-1)?.cents ?? null;
                  if (now === null) return null;

                  const changes: { time: number; cut: boolean }[] = [];
                  let last: number | null = null;
                  for (const s of past) {
                    if (s.cents === null) continue;
                    if (last !== null && s.cents !== last) changes.push({ time: s.start, cut: s.cents < last });
                    last = s.cents;
                  }

                  let i = changes.length - 1;
                  if (i < 0 || !changes[i].cut) return null;
                  while (i > 0 && changes[i - 1].cut && changes[i].time - changes[i - 1].time < 72 * HOUR) i--;
                  const began = changes[i].time;

                  const before = past
                    .filter((s) => s.cents !== null && s.start < began && s.end > began - 720 * HOUR)
                    .map((s) => s.cents as number);
                  if (before.length === 0) return null;
                  const was = Math.min(...before);
                  return now < was && now * 10 <= was * 9 ? { was, now } : null;
                }

                export async function main(sku: string, price: any, at: string, last_run?: string) {
                  if (price.error) {
                    const message = String(price.error.message ?? "the lookup failed");
                    if (message.startsWith("discontinued")) return { drop: null };
                    throw new Error(message);
                  }
                  const spans = history(price.rules);
                  const drop = dropAt(spans, at);
                  if (!drop) return { drop: null };
                  const known = last_run ? dropAt(spans, last_run) : null;
                  if (known && drop.now >= known.now) return { drop: null };
                  return { drop: { sku, ...drop } };
                }
              input_transforms:
                sku: { type: javascript, expr: flow_input.iter.value }
                price: { type: javascript, expr: results.price }
                at: { type: javascript, expr: flow_input.at }
                last_run: { type: javascript, expr: flow_input.last_run }
    - id: drops
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(compared: any[]) {
            return (compared ?? []).map((c) => c.drop).filter(Boolean);
          }
        input_transforms:
          compared: { type: javascript, expr: results.each }
      stop_after_if:
        expr: result.length === 0
        skip_if_stopped: true
    - id: digest
      value:
        type: script
        path: f/prices/send_digest
        input_transforms:
          user: { type: javascript, expr: flow_input.user }
          drops: { type: javascript, expr: results.drops }
