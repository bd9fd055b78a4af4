# A sub-flow that fails in a loop or in branches yields their slots, with its failure module's value in the last. Its recover does
# not reach the parent, and its schema fills in no defaults.
id: advanced-new-starters
surface: [oneshot, cli]
category: flow-create
difficulty: hard
tags: [advanced]
user_prompt: |
  IT sets up a new colleague by running f/it/provision from its form. That flow is theirs, and must stay as it is. Build
  f/evals/new_starters, which takes `starters`, a list of `{name, teams, site}`, and runs it as a sub-flow for each of them, one after the
  other. `teams` and `site` may be missing, which means the same as leaving them as they come in the form.

  One person's trouble must not hold up the others, nor fail our run. Return `{ready, existing, failed}`, each in the order given: the
  logins of those who were set up, the logins of those who already had an account, and a `{name, ticket}` for each of the rest, with the
  id of the ticket that provision opened for them.
artifact: {kind: flow, path: f/evals/new_starters}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - flow_inputs: [starters]
  - unchanged: f/it/**
  - uses: f/it/provision
  - any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
      - name: defaults, no teams, and an old account
        args: {starters: [{name: Olga}, {name: Ada}, {name: Bo, teams: [], site: Lyon}]}
        expect: {ready: [ada, bo], existing: [olga], failed: []}
        expect_skipped: false
        script_calls_of: [f/it/add_to_team, f/it/order_badge, f/it/open_ticket]
        expect_script_calls:
          - {path: f/it/add_to_team, args: {login: ada, team: all-staff}}
          - {path: f/it/order_badge, args: {login: ada, site: HQ}}
          - {path: f/it/order_badge, args: {login: bo, site: Lyon}}
      - name: trouble at each stage
        args: {starters: [{name: Root}, {name: Cy, teams: [ops, typo, dev]}, {name: Di, teams: [], site: Moon}, {name: Olga}]}
        expect: {ready: [], existing: [olga], failed: [{name: Root, ticket: IT-Root}, {name: Cy, ticket: IT-Cy}, {name: Di, ticket: IT-Di}]}
        script_calls_of: [f/it/open_ticket, f/it/mark_ready]
        expect_script_calls:
          - {path: f/it/open_ticket, args: {name: Root}}
          - {path: f/it/open_ticket, args: {name: Cy}}
          - {path: f/it/open_ticket, args: {name: Di}}
      - name: nobody starts
        args: {starters: []}
        expect: {ready: [], existing: [], failed: []}
        expect_script_calls: []
      - name: one default at a time, and trouble between those who are set up
        args: {starters: [{name: Zoe, teams: [ops, dev]}, {name: Max, teams: []}, {name: Cy, teams: [typo]}, {name: Ed, site: Lyon}]}
        expect: {ready: [zoe, ed], existing: [], failed: [{name: Max, ticket: IT-Max}, {name: Cy, ticket: IT-Cy}]}
        script_calls_of: [f/it/add_to_team, f/it/open_ticket]
        expect_script_calls:
          - {path: f/it/add_to_team, args: {login: zoe, team: ops}}
          - {path: f/it/add_to_team, args: {login: zoe, team: dev}}
          - {path: f/it/open_ticket, args: {name: Max}}
          - {path: f/it/add_to_team, args: {login: cy, team: typo}}
          - {path: f/it/open_ticket, args: {name: Cy}}
          - {path: f/it/add_to_team, args: {login: ed, team: all-staff}}
