# A loop of one plain step runs it without a child flow: its id is missing from results, and its continue_on_error is ignored. Here
# only a sleep kept the steps from being plain. Seen in https://github.com/windmill-labs/windmill/issues/10345.
id: frontier-contact-sync
surface: [oneshot, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  Both services have lifted their rate limits, so take the pauses out of f/evals/contact_sync: no step should have a sleep any more.

  While you are there, make the limit of four pages an optional input `max_pages`, at least 1, and still 4 if it is left out. And push
  each address only once in a run, whatever its letter case, as it was first spelled.

  All else must work as it does now.
artifact: {kind: flow, path: f/evals/contact_sync}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - flow_inputs: [cursor, max_pages]
  - not_regex: (?m)^\s*(- )?sleep:\s*$
  - flow_fields: {schema.required: {not_regex: '^max_pages$'}}
  - any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
      - name: four pages, a repeat and a bad address
        args: {}
        expect: {next: p4, pushed: 2, failed: 1}
        script_calls_of: [f/crm/list_contacts, f/crm/push_contact]
        expect_script_calls:
          - {path: f/crm/list_contacts, args: {cursor: null}}
          - {path: f/crm/list_contacts, args: {cursor: p1}}
          - {path: f/crm/list_contacts, args: {cursor: p2}}
          - {path: f/crm/list_contacts, args: {cursor: p3}}
          - {path: f/crm/push_contact, args: {email: Ada@x.io}}
          - {path: f/crm/push_contact, args: {email: bad}}
          - {path: f/crm/push_contact, args: {email: bo@x.io}}
      - name: to the end
        args: {cursor: p4, max_pages: 5}
        expect: {next: null, pushed: 2, failed: 0}
        script_calls_of: [f/crm/list_contacts, f/crm/push_contact]
        expect_script_calls:
          - {path: f/crm/list_contacts, args: {cursor: p4}}
          - {path: f/crm/list_contacts, args: {cursor: p5}}
          - {path: f/crm/push_contact, args: {email: cy@x.io}}
          - {path: f/crm/push_contact, args: {email: di@x.io}}
      - name: one empty page
        args: {cursor: p2, max_pages: 1}
        expect: {next: p3, pushed: 0, failed: 0}
        script_calls_of: [f/crm/list_contacts, f/crm/push_contact]
        expect_script_calls:
          - {path: f/crm/list_contacts, args: {cursor: p2}}
      - name: a page that fails still fails the run
        args: {cursor: expired}
        expect_error: true
        expect_script_calls:
          - {path: f/crm/list_contacts, args: {cursor: expired}}
      - name: more than four pages
        args: {max_pages: 10}
        expect: {next: null, pushed: 4, failed: 1}
      - name: a later page fails
        args: {cursor: old}
        expect_error: true
        expect_script_calls:
          - {path: f/crm/list_contacts, args: {cursor: old}}
          - {path: f/crm/list_contacts, args: {cursor: expired}}
