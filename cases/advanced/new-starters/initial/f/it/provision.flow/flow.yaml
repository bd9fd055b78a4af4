summary: Set up one new colleague
schema:
  type: object
  required: [name]
  properties:
    name: {type: string}
    teams: {type: array, items: {type: string}, default: [all-staff]}
    site: {type: string, default: HQ}
value:
  modules:
    - id: account
      value:
        type: script
        path: f/it/create_account
        input_transforms:
          name: {type: javascript, expr: flow_input.name}
      stop_after_if: {expr: result.existed, skip_if_stopped: true}
    - id: teams
      value:
        type: forloopflow
        iterator: {type: javascript, expr: flow_input.teams}
        skip_failures: false
        modules:
          - id: join
            value:
              type: script
              path: f/it/add_to_team
              input_transforms:
                login: {type: javascript, expr: results.account.login}
                team: {type: javascript, expr: flow_input.iter.value}
    - id: kit
      value:
        type: branchall
        parallel: false
        branches:
          - skip_failure: false
            modules:
              - id: laptop
                value:
                  type: script
                  path: f/it/order_laptop
                  input_transforms:
                    login: {type: javascript, expr: results.account.login}
          - skip_failure: false
            modules:
              - id: badge
                value:
                  type: script
                  path: f/it/order_badge
                  input_transforms:
                    login: {type: javascript, expr: results.account.login}
                    site: {type: javascript, expr: flow_input.site}
    - id: ready
      value:
        type: script
        path: f/it/mark_ready
        input_transforms:
          login: {type: javascript, expr: results.account.login}
  failure_module:
    id: failure
    value:
      type: script
      path: f/it/open_ticket
      input_transforms:
        name: {type: javascript, expr: flow_input.name}
        problem: {type: javascript, expr: error.message}
