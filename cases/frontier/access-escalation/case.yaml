# Seen in https://github.com/windmill-labs/windmill/issues/3541: an approval that timed out ended the flow, where its
# author wanted another path.
id: frontier-access-escalation
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  Requests in f/evals/access_escalation die when the manager is on holiday. If the manager lets the wait run out, ask
  the director in the same way, with the same form, and give them 4 hours. Our dashboard finds waiting runs by step id,
  so the step that waits for the manager must stay `ask_manager`, and the one that waits for the director must be
  `ask_director`.

  Whoever approves is the approver on the grant, and their form sets the hours, with the same default as now. A
  rejection by either is final and ends as it does today, as does a script that fails: a failed run, with the requester
  told once. If neither answers, the run should show as skipped, and the requester is told nothing. A run that grants
  access still returns what the grant returned.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact: {kind: flow, path: f/evals/access_escalation}
workspace_context: workspace
initial_state: initial
artifact_checks:
  - flow_inputs: [user]
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - step: ask_manager
    flow_fields: {suspend.timeout: 86400, suspend.resume_form.schema.properties.hours: {exists: true}}
  - step: ask_director
    flow_fields: {suspend.timeout: 14400, suspend.resume_form.schema.properties.hours: {exists: true}}
  - execute:
      - name: the manager approves
        args: {user: kim}
        approvals:
          - {step: ask_manager, approver: mo}
        expect: {user: kim, hours: 8, approver: mo}
        expect_script_calls:
          - {path: f/access/ask, args: {role: manager, user: kim}}
          - {path: f/access/grant, args: {user: kim, hours: 8, approver: mo}}
      - name: the manager's hours are refused
        args: {user: kim}
        approvals:
          - {step: ask_manager, approver: mo, payload: {hours: 0}}
        expect_error: true
        expect_script_calls:
          - {path: f/access/ask, args: {role: manager, user: kim}}
          - {path: f/access/grant, args: {user: kim, hours: 0, approver: mo}}
          - {path: f/access/tell_requester, args: {user: kim}}
      - name: the director approves with no form data
        args: {user: kim}
        approvals:
          - {step: ask_director, approver: di}
        expect: {user: kim, hours: 8, approver: di}
        expect_script_calls:
          - {path: f/access/ask, args: {role: manager, user: kim}}
          - {path: f/access/ask, args: {role: director, user: kim}}
          - {path: f/access/grant, args: {user: kim, hours: 8, approver: di}}
      - name: the manager rejects
        args: {user: kim}
        approvals:
          - {step: ask_manager, approver: mo, reject: true}
          - {step: ask_director, approver: di}
        expect_error: true
        expect_script_calls:
          - {path: f/access/ask, args: {role: manager, user: kim}}
          - {path: f/access/tell_requester, args: {user: kim}}
      - name: the director rejects
        args: {user: kim}
        approvals:
          - {step: ask_director, approver: di, reject: true}
        expect_error: true
        expect_script_calls:
          - {path: f/access/ask, args: {role: manager, user: kim}}
          - {path: f/access/ask, args: {role: director, user: kim}}
          - {path: f/access/tell_requester, args: {user: kim}}
      - name: neither answers
        args: {user: kim}
        expect_skipped: true
        expect_script_calls:
          - {path: f/access/ask, args: {role: manager, user: kim}}
          - {path: f/access/ask, args: {role: director, user: kim}}
      - name: the director's hours are refused
        args: {user: kim}
        approvals:
          - {step: ask_director, approver: di, payload: {hours: 0}}
        expect_error: true
        expect_script_calls:
          - {path: f/access/ask, args: {role: manager, user: kim}}
          - {path: f/access/ask, args: {role: director, user: kim}}
          - {path: f/access/grant, args: {user: kim, hours: 0, approver: di}}
          - {path: f/access/tell_requester, args: {user: kim}}
      - name: the director cannot be asked
        args: {user: temp}
        expect_error: true
        expect_script_calls:
          - {path: f/access/ask, args: {role: manager}}
          - {path: f/access/ask, args: {role: director}}
          - {path: f/access/tell_requester, args: {user: temp}}
      - name: the manager cannot be asked
        args: {user: root}
        approvals:
          - {step: ask_director, approver: di}
        expect_error: true
        expect_script_calls:
          - {path: f/access/ask, args: {role: manager, user: root}}
          - {path: f/access/tell_requester, args: {user: root}}
