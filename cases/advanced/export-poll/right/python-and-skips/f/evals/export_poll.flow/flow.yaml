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
              language: python3
              content: |
                from datetime import date, timedelta


                def work(given):
                    day, last = date.fromisoformat(given["first_day"]), date.fromisoformat(given["last_day"])
                    urls, losses, limit, checks = [], [], 10**6, []
                    while day <= last and len(checks) < 6:
                        days = [day + timedelta(n) for n in range(min(limit, (last - day).days + 1))]
                        month_ends = [d for d in days if (d + timedelta(1)).day == 1]
                        until = (month_ends[-1] if month_ends and days[-1] != last else days[-1]) + timedelta(1)
                        reply = yield {"call": "start", "args": {"report": given["report"], "since": str(day), "until": str(until)}}
                        if "error" in reply:
                            break
                        if "job" not in reply:
                            urls.append(reply["url"])
                            day = date.fromisoformat(reply["until"])
                            continue
                        job, before = {"job": reply["job"]}, len(checks)
                        while reply.get("state") not in ("done", "failed"):
                            if len(checks) == 6 or sum(state != "queued" for state in checks[before:]) == 3:
                                reply = yield {"call": "cancel", "args": job}
                                break
                            reply = yield {"call": "check", "args": job}
                            checks.append(reply.get("state"))
                        if reply.get("url"):
                            urls.append(reply["url"])
                            day = until
                        elif "state" not in reply and "error" in reply:
                            break
                        elif "state" in reply and reply["error"]["message"].startswith("too large"):
                            if (until - day).days == 1:
                                break
                            limit = ((until - day).days + 1) // 2
                        elif (day, until) in losses:
                            break
                        else:
                            losses.append((day, until))
                    yield {"urls": urls, "missing_from": str(day) if day <= last else None}


                def main(given: dict, replies: list):
                    steps = work(given)
                    action = next(steps)
                    for reply in replies:
                        action = steps.send(reply)
                    return {**action, "replies": replies}
              input_transforms:
                given: {type: javascript, expr: '({report: flow_input.report, first_day: flow_input.first_day, last_day: flow_input.last_day})'}
                replies: {type: javascript, expr: 'flow_input.iter.index === 0 ? [] : [...results.plan.replies, results.plan.call === ''start'' ? results.start
                    : results.plan.call === ''check'' ? results.check : results.cancel]'}
            stop_after_if: {expr: '!result.call', skip_if_stopped: false}
            sleep: {type: javascript, expr: 'result.call === ''check'' ? 30 : 0'}
          - id: start
            value:
              type: script
              path: f/exports/start_export
              input_transforms:
                report: {type: javascript, expr: results.plan.args.report}
                since: {type: javascript, expr: results.plan.args.since}
                until: {type: javascript, expr: results.plan.args.until}
            skip_if: {expr: results.plan.call !== 'start'}
            continue_on_error: true
          - id: check
            value:
              type: script
              path: f/exports/check_export
              input_transforms:
                job: {type: javascript, expr: results.plan.args.job}
            skip_if: {expr: results.plan.call !== 'check'}
            continue_on_error: true
          - id: cancel
            value:
              type: script
              path: f/exports/cancel_export
              input_transforms:
                job: {type: javascript, expr: results.plan.args.job}
            skip_if: {expr: results.plan.call !== 'cancel'}
            continue_on_error: true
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
