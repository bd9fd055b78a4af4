summary: Run the payroll
schema:
  type: object
  required: [month]
  properties:
    month: {type: string}
value:
  modules:
    - id: period
      value:
        type: script
        path: f/payroll/open_period
        input_transforms:
          month: {type: javascript, expr: flow_input.month}
    - id: pages
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: page
            value:
              type: script
              path: f/payroll/list_staff
              input_transforms:
                cursor: {type: javascript, expr: 'flow_input.iter.index ? results.page.next : results.period.next'}
      stop_after_if: {expr: '!result.next || all_iters.length >= 6', skip_if_stopped: false}
    - id: banks
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.pages.flatMap((p) => p.employees)}
        skip_failures: false
        parallel: true
        modules:
          - id: bank
            value:
              type: script
              path: f/payroll/verify_account
              input_transforms:
                employee: {type: javascript, expr: flow_input.iter.value}
    - id: slips
      summary: A missing slip is made by hand later
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.pages.flatMap((p) => p.employees)}
        skip_failures: true
        modules:
          - id: slip
            value:
              type: script
              path: f/payroll/make_slip
              input_transforms:
                month: {type: javascript, expr: flow_input.month}
                employee: {type: javascript, expr: flow_input.iter.value}
    - id: submit
      value:
        type: script
        path: f/payroll/submit_payroll
        input_transforms:
          month: {type: javascript, expr: flow_input.month}
          slips: {type: javascript, expr: results.slips.filter((s) => !s.error).map((s) => s.slip)}
          missing: {type: javascript, expr: results.slips.filter((s) => s.error).length}
  failure_module:
    id: failure
    value:
      type: script
      path: f/payroll/abort_period
      input_transforms:
        month: {type: javascript, expr: flow_input.month}
        reason: {type: javascript, expr: error.message}
