summary: Renew the plans that end today
schema:
  type: object
  required: [day]
  properties:
    day: {type: string}
value:
  modules:
    - id: due
      value:
        type: script
        path: f/billing/list_due
        input_transforms:
          day: {type: javascript, expr: flow_input.day}
    - id: prepare
      value:
        type: branchall
        parallel: false
        branches:
          - summary: Hold
            skip_failure: false
            modules:
              - id: hold
                value:
                  type: script
                  path: f/billing/get_hold
                  input_transforms:
                    day: {type: javascript, expr: flow_input.day}
                stop_after_if:
                  expr: result.on_hold
                  skip_if_stopped: false
          - summary: Rates
            skip_failure: false
            modules:
              - id: rates
                value:
                  type: script
                  path: f/billing/refresh_rates
                  input_transforms:
                    day: {type: javascript, expr: flow_input.day}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.due.accounts}
        skip_failures: true
        modules:
          - id: plan
            value:
              type: script
              path: f/billing/get_plan
              input_transforms:
                account: {type: javascript, expr: flow_input.iter.value}
                rates: {type: javascript, expr: 'results.prepare[1].rates'}
            stop_after_if:
              expr: result.cents < 0
              skip_if_stopped: false
              error_message: the price is negative
          - id: pay
            value:
              type: branchone
              branches:
                - expr: '!results.plan.trial_over'
                  modules: []
                - expr: results.plan.cents === 0
                  modules:
                    - id: nothing_to_pay
                      value: {type: identity}
                      stop_after_if:
                        expr: 'true'
                        skip_if_stopped: false
              default:
                - id: wallet
                  value:
                    type: script
                    path: f/billing/pay_from_wallet
                    input_transforms:
                      account: {type: javascript, expr: flow_input.iter.value}
                      cents: {type: javascript, expr: results.plan.cents}
                  continue_on_error: true
                - id: card
                  value:
                    type: script
                    path: f/billing/charge_card
                    input_transforms:
                      account: {type: javascript, expr: flow_input.iter.value}
                      cents: {type: javascript, expr: results.plan.cents}
                  skip_if: {expr: '!results.wallet.error'}
                  retry:
                    constant: {attempts: 2, seconds: 1}
          - id: extend
            value:
              type: script
              path: f/billing/extend_plan
              input_transforms:
                account: {type: javascript, expr: flow_input.iter.value}
                payment: {type: javascript, expr: results.pay.payment}
    - id: report
      value:
        type: script
        path: f/billing/report
        input_transforms:
          day: {type: javascript, expr: flow_input.day}
          renewed: {type: javascript, expr: results.each.filter(r => r.renewed).map(r => r.renewed)}
          others: {type: javascript, expr: results.each.filter(r => !r.renewed).length}
