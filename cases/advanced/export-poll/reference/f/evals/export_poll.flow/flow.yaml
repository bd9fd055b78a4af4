summary: Export a report and deliver it
schema:
  type: object
  required: [report, to, first_day, last_day]
  properties:
    report: {type: string}
    to: {type: string}
    first_day: {type: string}
    last_day: {type: string}
value:
  modules:
    - id: work
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: plan
            value:
              type: rawscript
              language: bun
              content: |
                const number = (day: string) => Date.parse(day) / 864e5;
                const text = (day: number) => new Date(day * 864e5).toISOString().slice(0, 10);

                function* work({ report, first_day, last_day }: any): Generator<any, any, any> {
                  const urls = [];
                  const end = number(last_day) + 1;
                  let since = number(first_day);
                  let longest = Infinity;
                  let budget = 6;
                  let lost = "";
                  while (since < end && budget > 0) {
                    let until = Math.min(end, since + longest);
                    const month = number(text(until).slice(0, 8) + "01");
                    if (until < end && month > since) until = month;
                    const started = yield { call: "start", args: { report, since: text(since), until: text(until) } };
                    if (started.error) break;
                    if (started.url) {
                      urls.push(started.url);
                      since = number(started.until);
                      continue;
                    }
                    const args = { job: started.job };
                    let status: any = {};
                    const over = () => status.state === "done" || status.state === "failed";
                    for (let checks = 0; checks < 3 && budget > 0 && !over(); budget--) {
                      status = yield { call: "check", args };
                      if (status.state !== "queued") checks++;
                    }
                    if (!over()) {
                      status = yield { call: "cancel", args };
                      if (status.error) break;
                    }
                    if (status.url) {
                      urls.push(status.url);
                      since = until;
                    } else if (status.error?.message.startsWith("too large")) {
                      if (until - since === 1) break;
                      longest = Math.ceil((until - since) / 2);
                    } else if (lost === `${since} ${until}`) {
                      break;
                    } else {
                      lost = `${since} ${until}`;
                    }
                  }
                  return { urls, missing_from: since < end ? text(since) : null };
                }

                // Replays the replies so far, to find the next call or the outcome.
                export async function main(input: any, replies: any[]) {
                  const steps = work(input);
                  let next = steps.next();
                  for (const reply of replies) next = steps.next(reply);
                  return { ...next.value, replies };
                }
              input_transforms:
                input: {type: javascript, expr: '({report: flow_input.report, first_day: flow_input.first_day, last_day: flow_input.last_day})'}
                replies: {type: javascript, expr: 'flow_input.iter.index === 0 ? [] : [...results.plan.replies, results.plan.call === ''start'' ? results.start
                    : results.plan.call === ''check'' ? results.check : results.cancel]'}
            stop_after_if: {expr: '!result.call', skip_if_stopped: false}
          - id: act
            value:
              type: branchone
              branches:
                - expr: results.plan.call === 'start'
                  modules:
                    - id: start
                      value:
                        type: script
                        path: f/exports/start_export
                        input_transforms:
                          report: {type: javascript, expr: results.plan.args.report}
                          since: {type: javascript, expr: results.plan.args.since}
                          until: {type: javascript, expr: results.plan.args.until}
                      continue_on_error: true
                - expr: results.plan.call === 'check'
                  modules:
                    - id: wait
                      value: {type: identity}
                      sleep: {type: static, value: 30}
                    - id: check
                      value:
                        type: script
                        path: f/exports/check_export
                        input_transforms:
                          job: {type: javascript, expr: results.plan.args.job}
                      continue_on_error: true
                - expr: results.plan.call === 'cancel'
                  modules:
                    - id: cancel
                      value:
                        type: script
                        path: f/exports/cancel_export
                        input_transforms:
                          job: {type: javascript, expr: results.plan.args.job}
                      continue_on_error: true
              default: []
    - id: deliver
      value:
        type: script
        path: f/exports/deliver
        input_transforms:
          to: {type: javascript, expr: flow_input.to}
          urls: {type: javascript, expr: results.work.at(-1).urls}
          missing_from: {type: javascript, expr: results.work.at(-1).missing_from}
      skip_if: {expr: results.work.at(-1).urls.length === 0}
    - id: finish
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(missing: string | null, delivery: any) {
            if (missing) throw new Error(`the export stops before ${missing}`);
            return delivery;
          }
        input_transforms:
          missing: {type: javascript, expr: results.work.at(-1).missing_from}
          delivery: {type: javascript, expr: results.deliver}
