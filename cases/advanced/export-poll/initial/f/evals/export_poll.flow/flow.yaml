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
    - id: start
      value:
        type: script
        path: f/exports/start_export
        input_transforms:
          report: {type: javascript, expr: flow_input.report}
          since: {type: javascript, expr: flow_input.first_day}
          until: {type: javascript, expr: 'new Date(Date.parse(flow_input.last_day) + 864e5).toISOString().slice(0, 10)'}
    - id: poll
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: check
            value:
              type: script
              path: f/exports/check_export
              input_transforms:
                job: {type: javascript, expr: results.start.job}
            stop_after_if: {expr: result.state === 'done', skip_if_stopped: false}
            sleep: {type: static, value: 30}
    - id: deliver
      value:
        type: script
        path: f/exports/deliver
        input_transforms:
          to: {type: javascript, expr: flow_input.to}
          urls: {type: javascript, expr: '[results.poll.at(-1).url]'}
