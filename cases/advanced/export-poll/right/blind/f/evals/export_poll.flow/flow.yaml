summary: Export a report and deliver it
schema:
  type: object
  required: [report, to, first_day, last_day]
  properties:
    report:
      type: string
    to:
      type: string
    first_day:
      type: string
    last_day:
      type: string
value:
  modules:
    - id: rounds
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: next
            stop_after_if:
              expr: result.action === 'end'
              skip_if_stopped: false
            sleep:
              type: javascript
              expr: result.wait
            value:
              type: rawscript
              language: bun
              content: |
                const DAY = 864e5;
                const num = (day: string) => Date.parse(day) / DAY;
                const iso = (n: number) => new Date(n * DAY).toISOString().slice(0, 10);

                export async function main(first_day: string, last_day: string, last: any) {
                  const s = last?.state ?? { since: first_day, urls: [], limit: null, checks: 0, failures: {} };
                  s.wait = 0;
                  const giveUp = (reason: string) => ({ ...s, action: "end", reason, missing_from: s.since });
                  const keep = (url: string, until: string) => {
                    s.urls.push(url);
                    s.since = until;
                  };

                  if (last) {
                    const reply = last.reply ?? {};
                    const message = String(reply.error?.message ?? "");
                    let failed = false;

                    if (s.action === "start") {
                      if (reply.error) return giveUp(`starting failed: ${message}`);
                      if (!reply.url) return { ...s, action: "check", job: reply.job, counted: 0 };
                      if (!(num(reply.until) > num(s.since))) return giveUp("the cached file has no days");
                      keep(reply.url, reply.until);
                    } else if (s.action === "check") {
                      // A check that threw has no state.
                      s.checks++;
                      if (reply.state !== "queued") s.counted++;
                      if (reply.state === "done") {
                        keep(reply.url, s.until);
                      } else if (reply.state !== "failed") {
                        if (s.counted >= 3 || s.checks >= 6) return { ...s, action: "cancel" };
                        return { ...s, action: "check", wait: 30 };
                      } else if (message.startsWith("too large")) {
                        const days = num(s.until) - num(s.since);
                        if (days <= 1) return giveUp("a single day is too large");
                        s.limit = Math.ceil(days / 2);
                      } else {
                        failed = true;
                      }
                    } else {
                      if (reply.error) return giveUp(`cancelling failed: ${message}`);
                      if (reply.url) keep(reply.url, s.until);
                      else failed = true;
                    }

                    if (failed) {
                      const range = `${s.since}/${s.until}`;
                      s.failures[range] = (s.failures[range] ?? 0) + 1;
                      if (s.failures[range] >= 2) return giveUp("the same days failed twice");
                    }
                  }

                  // Ranges do not include their end.
                  const from = num(s.since);
                  let until = num(last_day) + 1;
                  if (from >= until) return { ...s, action: "end" };
                  if (s.checks >= 6) return giveUp("all six checks are used up");
                  if (s.limit !== null && from + s.limit < until) {
                    until = from + s.limit;
                    const monthStart = num(iso(until).slice(0, 8) + "01");
                    if (monthStart > from) until = monthStart;
                  }
                  return { ...s, action: "start", until: iso(until) };
                }
              input_transforms:
                first_day: { type: javascript, expr: flow_input.first_day }
                last_day: { type: javascript, expr: flow_input.last_day }
                last:
                  type: javascript
                  expr: "flow_input.iter.index > 0 ? results.record : null"
          - id: start
            continue_on_error: true
            skip_if:
              expr: results.next.action !== 'start'
            value:
              type: script
              path: f/exports/start_export
              input_transforms:
                report: { type: javascript, expr: flow_input.report }
                since: { type: javascript, expr: results.next.since }
                until: { type: javascript, expr: results.next.until }
          - id: check
            continue_on_error: true
            skip_if:
              expr: results.next.action !== 'check'
            value:
              type: script
              path: f/exports/check_export
              input_transforms:
                job: { type: javascript, expr: results.next.job }
          - id: cancel
            continue_on_error: true
            skip_if:
              expr: results.next.action !== 'cancel'
            value:
              type: script
              path: f/exports/cancel_export
              input_transforms:
                job: { type: javascript, expr: results.next.job }
          - id: record
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(state: any, reply: any) {
                  return { state, reply };
                }
              input_transforms:
                state: { type: javascript, expr: results.next }
                reply:
                  type: javascript
                  expr: "results.next.action === 'start' ? results.start : results.next.action === 'check' ? results.check : results.cancel"
    - id: files
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(state: any) {
            return { urls: state.urls, missing_from: state.missing_from, reason: state.reason };
          }
        input_transforms:
          state:
            type: javascript
            expr: results.rounds.at(-1)
    - id: deliver
      skip_if:
        expr: results.files.urls.length === 0
      value:
        type: script
        path: f/exports/deliver
        input_transforms:
          to: { type: javascript, expr: flow_input.to }
          urls: { type: javascript, expr: results.files.urls }
          missing_from: { type: javascript, expr: results.files.missing_from }
    - id: finish
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(files: any, delivery: any) {
            if (files.reason) throw new Error(`Data is missing from ${files.missing_from}: ${files.reason}`);
            if (files.urls.length === 0) throw new Error("The period has no days");
            return delivery;
          }
        input_transforms:
          files: { type: javascript, expr: results.files }
          delivery: { type: javascript, expr: results.deliver }
