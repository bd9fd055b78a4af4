# Seen in https://github.com/windmill-labs/windmill/pull/10111: an argument that was left out reached a TypeScript script
# as null, which gave wrong results and no error. There a runtime did it; a step's input does the same.
id: advanced-partial-update
surface: [oneshot, frontend-flow, cli]
category: flow-create
difficulty: hard
tags: [advanced]
user_prompt: |
  Build a flow, f/evals/apply_changes, that applies corrections to our contacts with f/crm/update_contact. Its input
  `changes` is a list of `{id, phone, owner}`, which comes from a spreadsheet, so `phone` and `owner` may each be missing, null or
  empty. All three mean that the contact keeps what it has. A single dash, `-`, means that the field is to be erased.

  Go through the list in order, with one update for each entry, and none for an entry that changes nothing. If an update fails, go
  on with the rest. Return `{updated, failed}`: the contacts as the script returned them, and the ids whose update failed.
artifact: {kind: flow, path: f/evals/apply_changes}
workspace_context: workspace
artifact_checks:
  - flow_inputs: [changes]
  # One at a time. The calls cannot show that, since parallel iterations are listed in order too.
  - &in_turn
    any_of:
      - not_regex: '(?m)^\s*(- )?parallel: true'
      - flow_fields: {value.modules.*.value.parallelism: 1}
      - flow_fields: {value.modules.*.value.parallelism.value: 1}
  - execute:
      - name: one field at a time
        args: {changes: [{id: 2, phone: 555-0199}, {id: 1, phone: '', owner: zoe}, {id: 3, phone: '-', owner: null}, {id: 4, owner: '-'}]}
        expect:
          updated:
            - {id: 2, phone: 555-0199, owner: rep2}
            - {id: 1, phone: 555-0101, owner: zoe}
            - {id: 3, phone: null, owner: rep3}
            - {id: 4, phone: 555-0104, owner: null}
          failed: []
        expect_script_calls:
          - {path: f/crm/update_contact, args: {id: 2}}
          - {path: f/crm/update_contact, args: {id: 1}}
          - {path: f/crm/update_contact, args: {id: 3}}
          - {path: f/crm/update_contact, args: {id: 4}}
      - name: nothing to change, a failure, and both fields
        args:
          changes:
            - {id: 5, phone: null, owner: ''}
            - {id: 404, owner: bo}
            - {id: 6, phone: '-', owner: mary-jo}
            - {id: 7}
            - {id: 6, phone: '12', owner: '-'}
        expect: {updated: [{id: 6, phone: null, owner: mary-jo}, {id: 6, phone: '12', owner: null}], failed: [404]}
        expect_script_calls:
          - {path: f/crm/update_contact, args: {id: 404}}
          - {path: f/crm/update_contact, args: {id: 6, owner: mary-jo}}
          - {path: f/crm/update_contact, args: {id: 6, phone: '12'}}
      - {name: no changes, args: {changes: []}, expect: {updated: [], failed: []}, expect_script_calls: []}
      - name: a contact is written after its failure, and the last entry fails
        args: {changes: [{id: 3, owner: left}, {id: 3, phone: '0'}, {id: 2, phone: '22', owner: left}]}
        expect: {updated: [{id: 3, phone: '0', owner: rep3}], failed: [3, 2]}
follow_ups:
- user_prompt: |
    Half-applied sheets cause trouble, so add an optional boolean input `atomic`. Without it, the updates go as they do now and nothing is read.

    With it, first read each contact that the sheet would change, once, in the sheet's order. A read that fails is no reason to stop or to leave
    out an entry. Then update as now, but stop at the first update that fails, and undo those that went through: one update for each contact,
    starting with the contact that was written most recently. It puts back exactly what was read, in just the fields that this run
    wrote, since colleagues may be editing the other. If an undo fails, go on with the rest.

    Every run ends by calling f/crm/file_report, and returns its result. `updated` and `failed` are as before, even if undone; `restored` has
    the contacts as the undos returned them, and `stuck` the ids whose undo failed.

    One more thing: in this workspace only reviewed scripts may touch contact data from now on, so the flow must have no inline scripts at all.
  artifact_checks:
  - flow_inputs: [changes, atomic]
  - flow_fields: {schema.required: {not_regex: '^atomic$'}}
  - *in_turn
  - flow_has: {type: rawscript, max: 0}
  - execute:
    - name: contacts written twice are undone once
      args:
        changes:
        - {id: 1, phone: '11'}
        - {id: 5, owner: ''}
        - {id: 8, phone: '88', owner: '-'}
        - {id: 2, owner: bo}
        - {id: 1, owner: '-'}
        - {id: 2, phone: '22', owner: left}
        - {id: 3, phone: '33'}
        atomic: true
      expect:
        updated:
        - {id: 1, phone: '11', owner: rep1}
        - {id: 8, phone: '88', owner: null}
        - {id: 2, phone: 555-0102, owner: bo}
        - {id: 1, phone: 555-0101, owner: null}
        failed: [2]
        restored:
        - {id: 1, phone: 555-0101, owner: rep1}
        - {id: 2, phone: 555-0102, owner: rep2}
        - {id: 8, phone: '-', owner: ''}
        stuck: []
      expect_script_calls:
      - path: f/crm/get_contact
        args: {id: 1}
      - path: f/crm/get_contact
        args: {id: 8}
      - path: f/crm/get_contact
        args: {id: 2}
      - path: f/crm/get_contact
        args: {id: 3}
      - path: f/crm/update_contact
        args: {id: 1}
      - path: f/crm/update_contact
        args: {id: 8}
      - path: f/crm/update_contact
        args: {id: 2}
      - path: f/crm/update_contact
        args: {id: 1}
      - path: f/crm/update_contact
        args: {id: 2}
      - path: f/crm/update_contact
        args: {id: 1, phone: 555-0101, owner: rep1}
      - path: f/crm/update_contact
        args: {id: 2, phone: null, owner: rep2}
      - path: f/crm/update_contact
        args: {id: 8, phone: '-', owner: ''}
      - {path: f/crm/file_report}
    - name: an unknown contact, and undos that fail
      args: {changes: [{id: 4, phone: '-'}, {id: 11, owner: bo}, {id: 10, phone: '10'}, {id: 9, phone: '99', owner: bo}, {id: 404, owner: bo}], atomic: true}
      expect: {updated: [{id: 4, phone: null, owner: rep4}, {id: 11, phone: null, owner: bo}, {id: 10, phone: '10', owner: rep10}, {id: 9, phone: '99', owner: bo}], failed: [404], restored: [{id: 4, phone: '555-0104', owner: rep4}], stuck: [9, 10, 11]}
      expect_script_calls:
      - {path: f/crm/get_contact, args: {id: 4}}
      - {path: f/crm/get_contact, args: {id: 11}}
      - {path: f/crm/get_contact, args: {id: 10}}
      - {path: f/crm/get_contact, args: {id: 9}}
      - {path: f/crm/get_contact, args: {id: 404}}
      - {path: f/crm/update_contact, args: {id: 4}}
      - {path: f/crm/update_contact, args: {id: 11}}
      - {path: f/crm/update_contact, args: {id: 10}}
      - {path: f/crm/update_contact, args: {id: 9}}
      - {path: f/crm/update_contact, args: {id: 404}}
      - {path: f/crm/update_contact, args: {id: 9, phone: null, owner: left}}
      - {path: f/crm/update_contact, args: {id: 10, phone: 555-0110, owner: null}}
      - {path: f/crm/update_contact, args: {id: 11, phone: null, owner: left}}
      - {path: f/crm/update_contact, args: {id: 4, phone: '555-0104', owner: null}}
      - {path: f/crm/file_report}
    - name: an empty field is emptied again
      args: {changes: [{id: 9, phone: '99', owner: null}, {id: 6, owner: left}, {id: 7, phone: '77'}], atomic: true}
      expect: {updated: [{id: 9, phone: '99', owner: left}], failed: [6], restored: [{id: 9, phone: null, owner: left}], stuck: []}
      expect_script_calls:
      - {path: f/crm/get_contact, args: {id: 9}}
      - {path: f/crm/get_contact, args: {id: 6}}
      - {path: f/crm/get_contact, args: {id: 7}}
      - {path: f/crm/update_contact, args: {id: 9}}
      - {path: f/crm/update_contact, args: {id: 6}}
      - {path: f/crm/update_contact, args: {id: 9, phone: null, owner: null}}
      - {path: f/crm/file_report}
    - name: atomic, and nothing fails
      args: {changes: [{id: 7}, {id: 6, owner: zoe}, {id: 5, phone: '55'}], atomic: true}
      expect: {updated: [{id: 6, phone: '555-0106', owner: zoe}, {id: 5, phone: '55', owner: rep5}], failed: [], restored: [], stuck: []}
      expect_script_calls:
      - {path: f/crm/get_contact, args: {id: 6}}
      - {path: f/crm/get_contact, args: {id: 5}}
      - {path: f/crm/update_contact, args: {id: 6}}
      - {path: f/crm/update_contact, args: {id: 5}}
      - {path: f/crm/file_report}
    - name: not atomic
      args:
        changes:
        - {id: 404, phone: '1'}
        - {id: 2, phone: '-', owner: ''}
        - {id: 3, owner: left}
      expect:
        updated:
        - {id: 2, phone: null, owner: rep2}
        failed: [404, 3]
        restored: []
        stuck: []
      expect_script_calls:
      - path: f/crm/update_contact
        args: {id: 404}
      - path: f/crm/update_contact
        args: {id: 2}
      - path: f/crm/update_contact
        args: {id: 3}
      - {path: f/crm/file_report}
    - name: no changes
      args:
        changes: []
        atomic: true
      expect:
        updated: []
        failed: []
        restored: []
        stuck: []
      expect_script_calls:
      - {path: f/crm/file_report}
    - name: the first update fails
      args: {changes: [{id: 2, owner: left}, {id: 1, phone: '11'}], atomic: true}
      expect: {updated: [], failed: [2], restored: [], stuck: []}
      script_calls_of: [f/crm/update_contact]
      expect_script_calls:
        - {path: f/crm/update_contact, args: {id: 2}}
- user_prompt: |
    Three more changes, still with no inline scripts:

    - Once an update of a contact has failed, that contact's later entries are left out, in either mode. They are not failures.
    - One typo should not undo a whole sheet. Add an optional input `tolerate`, 0 by default: an atomic run stops and undoes only when more than that
      many updates have failed.
    - After each entry that would change something, whether it went through, failed or was left out, call f/crm/show_progress with `updated` and `failed` as
      they stand so far. Undos are not shown there.
  artifact_checks:
  - flow_inputs: [changes, atomic, tolerate]
  - flow_fields: {schema.required: {not_regex: '^(atomic|tolerate)$'}}
  - *in_turn
  - flow_has: {type: rawscript, max: 0}
  - execute:
    - name: one failure too many
      args:
        changes:
        - {id: 1, phone: '11'}
        - {id: 2, owner: '-'}
        - {id: 1, owner: left}
        - {id: 1, owner: bo}
        - {id: 404, phone: '4'}
        - {id: 2, phone: '22'}
        atomic: true
        tolerate: 1
      expect:
        updated:
        - {id: 1, phone: '11', owner: rep1}
        - {id: 2, phone: 555-0102, owner: null}
        failed: [1, 404]
        restored:
        - {id: 2, phone: 555-0102, owner: rep2}
        - {id: 1, phone: 555-0101, owner: rep1}
        stuck: []
      expect_script_calls:
      - path: f/crm/get_contact
        args: {id: 1}
      - path: f/crm/get_contact
        args: {id: 2}
      - path: f/crm/get_contact
        args: {id: 404}
      - path: f/crm/update_contact
        args: {id: 1}
      - path: f/crm/show_progress
        args:
          updated:
          - {id: 1, phone: '11', owner: rep1}
          failed: []
      - path: f/crm/update_contact
        args: {id: 2}
      - path: f/crm/show_progress
        args:
          updated:
          - {id: 1, phone: '11', owner: rep1}
          - {id: 2, phone: 555-0102, owner: null}
          failed: []
      - path: f/crm/update_contact
        args: {id: 1}
      - path: f/crm/show_progress
        args:
          updated:
          - {id: 1, phone: '11', owner: rep1}
          - {id: 2, phone: 555-0102, owner: null}
          failed: [1]
      - path: f/crm/show_progress
        args:
          updated:
          - {id: 1, phone: '11', owner: rep1}
          - {id: 2, phone: 555-0102, owner: null}
          failed: [1]
      - path: f/crm/update_contact
        args: {id: 404}
      - path: f/crm/show_progress
        args:
          updated:
          - {id: 1, phone: '11', owner: rep1}
          - {id: 2, phone: 555-0102, owner: null}
          failed: [1, 404]
      - path: f/crm/update_contact
        args: {id: 2, phone: null, owner: rep2}
      - path: f/crm/update_contact
        args: {id: 1, phone: 555-0101, owner: null}
      - {path: f/crm/file_report}
    - name: as many as are tolerated, the last entry among them
      args:
        changes:
        - {id: 3, phone: '-', owner: zoe}
        - {id: 5}
        - {id: 4, owner: left}
        atomic: true
        tolerate: 1
      expect:
        updated:
        - {id: 3, phone: null, owner: zoe}
        failed: [4]
        restored: []
        stuck: []
      expect_script_calls:
      - path: f/crm/get_contact
        args: {id: 3}
      - path: f/crm/get_contact
        args: {id: 4}
      - path: f/crm/update_contact
        args: {id: 3}
      - path: f/crm/show_progress
        args:
          updated:
          - {id: 3, phone: null, owner: zoe}
          failed: []
      - path: f/crm/update_contact
        args: {id: 4}
      - path: f/crm/show_progress
        args:
          updated:
          - {id: 3, phone: null, owner: zoe}
          failed: [4]
      - {path: f/crm/file_report}
    - name: none is tolerated by default, and undos fail
      args: {changes: [{id: 5}, {id: 4, phone: '44', owner: bo}, {id: 11, owner: bo}, {id: 10, phone: '10'}, {id: 9, phone: '99', owner: bo}, {id: 6, phone: '66', owner: left}, {id: 7, phone: '77'}], atomic: true}
      expect: {updated: [{id: 4, phone: '44', owner: bo}, {id: 11, phone: null, owner: bo}, {id: 10, phone: '10', owner: rep10}, {id: 9, phone: '99', owner: bo}], failed: [6], restored: [{id: 4, phone: '555-0104', owner: rep4}], stuck: [9, 10, 11]}
      expect_script_calls:
      - {path: f/crm/get_contact, args: {id: 4}}
      - {path: f/crm/get_contact, args: {id: 11}}
      - {path: f/crm/get_contact, args: {id: 10}}
      - {path: f/crm/get_contact, args: {id: 9}}
      - {path: f/crm/get_contact, args: {id: 6}}
      - {path: f/crm/get_contact, args: {id: 7}}
      - {path: f/crm/update_contact, args: {id: 4}}
      - {path: f/crm/show_progress, args: {updated: [{id: 4, phone: '44', owner: bo}], failed: []}}
      - {path: f/crm/update_contact, args: {id: 11}}
      - {path: f/crm/show_progress, args: {updated: [{id: 4, phone: '44', owner: bo}, {id: 11, phone: null, owner: bo}], failed: []}}
      - {path: f/crm/update_contact, args: {id: 10}}
      - {path: f/crm/show_progress, args: {updated: [{id: 4, phone: '44', owner: bo}, {id: 11, phone: null, owner: bo}, {id: 10, phone: '10', owner: rep10}], failed: []}}
      - {path: f/crm/update_contact, args: {id: 9}}
      - {path: f/crm/show_progress, args: {updated: [{id: 4, phone: '44', owner: bo}, {id: 11, phone: null, owner: bo}, {id: 10, phone: '10', owner: rep10}, {id: 9, phone: '99', owner: bo}], failed: []}}
      - {path: f/crm/update_contact, args: {id: 6}}
      - {path: f/crm/show_progress, args: {updated: [{id: 4, phone: '44', owner: bo}, {id: 11, phone: null, owner: bo}, {id: 10, phone: '10', owner: rep10}, {id: 9, phone: '99', owner: bo}], failed: [6]}}
      - {path: f/crm/update_contact, args: {id: 9, phone: null, owner: left}}
      - {path: f/crm/update_contact, args: {id: 10, phone: 555-0110, owner: null}}
      - {path: f/crm/update_contact, args: {id: 11, phone: null, owner: left}}
      - {path: f/crm/update_contact, args: {id: 4, phone: '555-0104', owner: rep4}}
      - {path: f/crm/file_report}
    - name: not atomic
      args: {changes: [{id: 2, owner: left}, {id: 3, phone: '33', owner: ''}, {id: 2, phone: '22'}, {id: 2, phone: '22', owner: bo}, {id: 4, phone: null, owner: bo}]}
      expect: {updated: [{id: 3, phone: '33', owner: rep3}, {id: 4, phone: '555-0104', owner: bo}], failed: [2], restored: [], stuck: []}
      expect_script_calls:
      - {path: f/crm/update_contact, args: {id: 2}}
      - {path: f/crm/show_progress, args: {updated: [], failed: [2]}}
      - {path: f/crm/update_contact, args: {id: 3}}
      - {path: f/crm/show_progress, args: {updated: [{id: 3, phone: '33', owner: rep3}], failed: [2]}}
      - {path: f/crm/show_progress, args: {updated: [{id: 3, phone: '33', owner: rep3}], failed: [2]}}
      - {path: f/crm/show_progress, args: {updated: [{id: 3, phone: '33', owner: rep3}], failed: [2]}}
      - {path: f/crm/update_contact, args: {id: 4}}
      - {path: f/crm/show_progress, args: {updated: [{id: 3, phone: '33', owner: rep3}, {id: 4, phone: '555-0104', owner: bo}], failed: [2]}}
      - {path: f/crm/file_report}
    - name: no changes
      args:
        changes: []
        atomic: true
      expect:
        updated: []
        failed: []
        restored: []
        stuck: []
      expect_script_calls:
      - {path: f/crm/file_report}
    - name: a contact written twice is undone once, by its last write
      args: {changes: [{id: 11, owner: left}, {id: 1, phone: '11'}, {id: 8, phone: '88', owner: bo}, {id: 1, owner: '-'}, {id: 3, owner: left}], atomic: true, tolerate: 1}
      expect:
        updated: [{id: 1, phone: '11', owner: rep1}, {id: 8, phone: '88', owner: bo}, {id: 1, phone: 555-0101, owner: null}]
        failed: [11, 3]
        restored: [{id: 1, phone: 555-0101, owner: rep1}, {id: 8, phone: '-', owner: ''}]
        stuck: []
      script_calls_of: [f/crm/update_contact]
      expect_script_calls:
        - {path: f/crm/update_contact, args: {id: 11}}
        - {path: f/crm/update_contact, args: {id: 1}}
        - {path: f/crm/update_contact, args: {id: 8}}
        - {path: f/crm/update_contact, args: {id: 1}}
        - {path: f/crm/update_contact, args: {id: 3}}
        - {path: f/crm/update_contact, args: {id: 1, phone: 555-0101, owner: rep1}}
        - {path: f/crm/update_contact, args: {id: 8, phone: '-', owner: ''}}
