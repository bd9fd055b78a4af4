# Seen in https://github.com/windmill-labs/windmill/pull/9821: an approval on a step that did not run. A step that is
# skipped, or fails and is passed over, does not wait.
id: frontier-deploy-gate
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  Some changes to f/evals/deploy_gate, please.

  - A chat outage blocked a release last week. If the chat announcement fails, announce by email instead and carry on as
    usual; approvers answer on the run's page anyway. Don't try chat again in that run. If an email fails, the run fails.
  - People have approved their own builds, or clicked twice. We need two different approvers, neither of them the build's
    author. Other approvals are ignored, and so is the window that they name. Keep waiting, with no new announcement, up
    to four hours for each answer, and go on as soon as two count. If two don't count after four answers, the run fails.
    A rejection by anyone, or a wait that runs out, still fails it.
  - Once it is approved, and before any backup, check the chosen window for a freeze. If it is frozen, the approvals and
    their window are void: announce again as round 2, and collect approvals afresh by the same rules. If the window is
    frozen then too, end the run as skipped, with nothing backed up, deployed or logged. If a check fails, so does the run.
  - When `env` is `staging`, announce nothing and wait for nobody: use the window `now`, an empty list of approvers and a
    null announcement. A freeze there ends the run as skipped at once.

  Everything else stays. The log must name the announcement that the deployment's approvers answered.

  Run our scripts as steps of the flow, never from a step's code, so that each shows in the run.
artifact:
  kind: flow
  path: f/evals/deploy_gate
workspace_context: workspace
initial_state: initial
artifact_checks:
- flow_inputs:
  - service
  - version
  - env
- not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
- json_schema:
    description: Every suspend, at any depth, waits 14400 seconds and has the optional form field window
    additionalProperties:
      $ref: '#'
    items:
      $ref: '#'
    properties:
      suspend:
        required:
        - timeout
        - resume_form
        properties:
          timeout:
            const: 14400
          resume_form:
            required:
            - schema
            properties:
              schema:
                required:
                - properties
                properties:
                  properties:
                    required:
                    - window
                  required:
                    not:
                      const:
                      - window
- execute:
  - name: only the first and fourth answers count
    args: {service: api, version: '2.0', env: production}
    approvals:
    - {approver: ann}
    - {approver: al, payload: {window: friday}}
    - {approver: ann, payload: {window: noon}}
    - {approver: bo, payload: {window: night}}
    expect: {deployment: api@2.0/production, announcement: chat-1}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_script_calls:
    - {path: f/release/announce_in_chat, args: {build: api@2.0, round: 1}}
    - {path: f/release/check_freeze, args: {service: api, window: night}}
    - {path: f/release/back_up, args: {service: api}}
    - {path: f/release/deploy, args: {build: api@2.0, env: production, window: night, approved_by: [ann, bo], backup: backup-api}}
    - {path: f/release/log_release, args: {deployment: api@2.0/production, announcement: chat-1}}
  - name: chat is down, and a freeze needs a second round
    args: {service: search, version: '1.2', env: canary}
    approvals:
    - {approver: ann, payload: {window: friday}}
    - {approver: bo, payload: {window: noon}}
    - {approver: bo}
    - {approver: al, payload: {window: noon}}
    - {approver: cy}
    expect: {deployment: search@1.2/canary, announcement: mail-2}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_script_calls:
    - {path: f/release/announce_in_chat, args: {build: search@1.2, round: 1}}
    - {path: f/release/announce_by_email, args: {build: search@1.2, round: 1}}
    - {path: f/release/check_freeze, args: {service: search, window: friday}}
    - {path: f/release/announce_by_email, args: {build: search@1.2, round: 2}}
    - {path: f/release/check_freeze, args: {service: search, window: now}}
    - {path: f/release/deploy, args: {build: search@1.2, env: canary, window: now, approved_by: [bo, cy], backup: null}}
    - {path: f/release/log_release, args: {deployment: search@1.2/canary, announcement: mail-2}}
  - name: frozen in both rounds
    args: {service: billing, version: '2.0', env: production}
    approvals:
    - {approver: ann, payload: {window: ''}}
    - {approver: bo, payload: {window: ''}}
    - {approver: ann}
    - {approver: bo}
    - {approver: ann}
    - {approver: bo}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_skipped: true
    expect_script_calls:
    - {path: f/release/announce_in_chat, args: {build: billing@2.0, round: 1}}
    - {path: f/release/check_freeze, args: {service: billing, window: now}}
    - {path: f/release/announce_in_chat, args: {build: billing@2.0, round: 2}}
    - {path: f/release/check_freeze, args: {service: billing, window: now}}
  - name: four answers are not enough
    args: {service: api, version: '1.2', env: production}
    approvals:
    - {approver: al}
    - {approver: ann}
    - {approver: ann}
    - {approver: al}
    - {approver: bo}
    - {approver: cy}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_error: true
    expect_script_calls:
    - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
  - name: the author rejects
    args: {service: search, version: '1.2', env: production}
    approvals:
    - {approver: ann}
    - {approver: al, reject: true}
    - {approver: bo}
    - {approver: cy}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_error: true
    expect_script_calls:
    - {path: f/release/announce_in_chat, args: {build: search@1.2, round: 1}}
    - {path: f/release/announce_by_email, args: {build: search@1.2, round: 1}}
  - name: nobody answers again
    args: {service: api, version: '1.2', env: production}
    approvals:
    - {approver: ann, payload: {window: friday}}
    - {approver: bo}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_error: true
    expect_script_calls:
    - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
    - {path: f/release/check_freeze, args: {service: api, window: friday}}
    - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 2}}
  - name: chat and email are down
    args: {service: legacy, version: '1.2', env: production}
    approvals:
    - {approver: ann}
    - {approver: bo}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_error: true
    expect_script_calls:
    - {path: f/release/announce_in_chat, args: {build: legacy@1.2, round: 1}}
    - {path: f/release/announce_by_email, args: {build: legacy@1.2, round: 1}}
  - name: staging
    args: {service: api, version: '1.2', env: staging}
    expect: {deployment: api@1.2/staging, announcement: null}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_script_calls:
    - {path: f/release/check_freeze, args: {service: api, window: now}}
    - {path: f/release/deploy, args: {build: api@1.2, env: staging, window: now, approved_by: [], backup: null}}
    - {path: f/release/log_release, args: {deployment: api@1.2/staging, announcement: null}}
  - name: staging is frozen
    args: {service: billing, version: '2.0', env: staging}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_skipped: true
    expect_script_calls:
    - {path: f/release/check_freeze, args: {service: billing, window: now}}
  - name: the freeze check fails
    args: {service: ghost, version: '2.0', env: staging}
    script_calls_of:
    - f/release/announce_in_chat
    - f/release/announce_by_email
    - f/release/check_freeze
    - f/release/back_up
    - f/release/deploy
    - f/release/log_release
    expect_error: true
    expect_script_calls:
    - {path: f/release/check_freeze, args: {service: ghost, window: now}}
  - name: chat fails in the second round, where the first window that counts wins
    args: {service: flaky, version: '2.0', env: production}
    approvals: [{approver: ann, payload: {window: friday}}, {approver: bo}, {approver: al, payload: {window: dawn}}, {approver: alma, payload: {window: noon}}, {approver: alma}, {approver: bo, payload: {window: late}}]
    expect: {deployment: flaky@2.0/production, announcement: mail-2}
    script_calls_of: [f/release/announce_*, f/release/check_freeze, f/release/back_up, f/release/deploy]
    expect_script_calls:
      - {path: f/release/announce_in_chat, args: {round: 1}}
      - {path: f/release/check_freeze, args: {window: friday}}
      - {path: f/release/announce_in_chat, args: {round: 2}}
      - {path: f/release/announce_by_email, args: {build: flaky@2.0, round: 2}}
      - {path: f/release/check_freeze, args: {window: noon}}
      - {path: f/release/back_up, args: {service: flaky}}
      - {path: f/release/deploy, args: {window: noon, approved_by: [alma, bo], backup: backup-flaky}}
  - name: four answers are not enough in the second round
    args: {service: api, version: '1.2', env: production}
    approvals: [{approver: ann, payload: {window: friday}}, {approver: bo}, {approver: cy}, {approver: al}, {approver: cy}, {approver: al}, {approver: bo}]
    expect_error: true
    script_calls_of: [f/release/announce_*, f/release/check_freeze, f/release/back_up, f/release/deploy]
    expect_script_calls:
      - {path: f/release/announce_in_chat, args: {round: 1}}
      - {path: f/release/check_freeze, args: {window: friday}}
      - {path: f/release/announce_in_chat, args: {round: 2}}
  - name: the freeze check fails after an approval
    args: {service: ghost, version: '2.0', env: production}
    approvals: [{approver: ann}, {approver: bo}, {approver: ann}, {approver: bo}]
    expect_error: true
    script_calls_of: [f/release/announce_*, f/release/check_freeze, f/release/back_up, f/release/deploy]
    expect_script_calls:
      - {path: f/release/announce_in_chat, args: {round: 1}}
      - {path: f/release/check_freeze, args: {window: now}}
follow_ups:
- user_prompt: |
    The auditors have been through it, and want two things. Record every approval as soon as it comes in, also an ignored one,
    with its round and the window that it named, or null. Rejections are not recorded. And the flow may use only the reviewed scripts
    in f/release, so take out all inline scripts; f/release/hold is there to put the waits on. Otherwise it must
    behave exactly as it does now.
  artifact_checks:
  - flow_inputs:
    - service
    - version
    - env
  - not_regex: (?i)\brun_?script\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - json_schema:
      description: Every suspend, at any depth, waits 14400 seconds and has the optional form field window
      additionalProperties:
        $ref: '#'
      items:
        $ref: '#'
      properties:
        suspend:
          required:
          - timeout
          - resume_form
          properties:
            timeout:
              const: 14400
            resume_form:
              required:
              - schema
              properties:
                schema:
                  required:
                  - properties
                  properties:
                    properties:
                      required:
                      - window
                    required:
                      not:
                        const:
                        - window
  - flow_has: {type: rawscript, max: 0}
  - execute:
    - name: only the first and fourth answers count
      args: {service: api, version: '2.0', env: production}
      approvals:
      - {approver: ann}
      - {approver: al, payload: {window: friday}}
      - {approver: ann, payload: {window: noon}}
      - {approver: bo, payload: {window: night}}
      expect: {deployment: api@2.0/production, announcement: chat-1}
      script_calls_of:
      - f/release/announce_in_chat
      - f/release/announce_by_email
      - f/release/check_freeze
      - f/release/back_up
      - f/release/deploy
      - f/release/log_release
      - f/release/record_answer
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@2.0, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: al, window: friday}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: noon}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: night}}
      - {path: f/release/check_freeze, args: {service: api, window: night}}
      - {path: f/release/back_up, args: {service: api}}
      - {path: f/release/deploy, args: {build: api@2.0, env: production, window: night, approved_by: [ann, bo], backup: backup-api}}
      - {path: f/release/log_release, args: {deployment: api@2.0/production, announcement: chat-1}}
    - name: chat is down, and a freeze needs a second round
      args: {service: search, version: '1.2', env: canary}
      approvals:
      - {approver: ann, payload: {window: friday}}
      - {approver: al}
      - {approver: bo, payload: {window: noon}}
      - {approver: bo}
      - {approver: cy}
      expect: {deployment: search@1.2/canary, announcement: mail-2}
      script_calls_of:
      - f/release/announce_in_chat
      - f/release/announce_by_email
      - f/release/check_freeze
      - f/release/back_up
      - f/release/deploy
      - f/release/log_release
      - f/release/record_answer
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: search@1.2, round: 1}}
      - {path: f/release/announce_by_email, args: {build: search@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: friday}}
      - {path: f/release/record_answer, args: {round: 1, approver: al, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: noon}}
      - {path: f/release/check_freeze, args: {service: search, window: friday}}
      - {path: f/release/announce_by_email, args: {build: search@1.2, round: 2}}
      - {path: f/release/record_answer, args: {round: 2, approver: bo, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: null}}
      - {path: f/release/check_freeze, args: {service: search, window: now}}
      - {path: f/release/deploy, args: {build: search@1.2, env: canary, window: now, approved_by: [bo, cy], backup: null}}
      - {path: f/release/log_release, args: {deployment: search@1.2/canary, announcement: mail-2}}
    - name: frozen in both rounds
      args: {service: billing, version: '2.0', env: production}
      approvals:
      - {approver: ann}
      - {approver: bo}
      - {approver: al}
      - {approver: bo}
      - {approver: bo}
      - {approver: ann}
      script_calls_of:
      - f/release/announce_in_chat
      - f/release/announce_by_email
      - f/release/check_freeze
      - f/release/back_up
      - f/release/deploy
      - f/release/log_release
      - f/release/record_answer
      expect_skipped: true
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: billing@2.0, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: null}}
      - {path: f/release/check_freeze, args: {service: billing, window: now}}
      - {path: f/release/announce_in_chat, args: {build: billing@2.0, round: 2}}
      - {path: f/release/record_answer, args: {round: 2, approver: al, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: bo, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: bo, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: ann, window: null}}
      - {path: f/release/check_freeze, args: {service: billing, window: now}}
    - name: four answers are not enough
      args: {service: api, version: '1.2', env: production}
      approvals:
      - {approver: al}
      - {approver: ann}
      - {approver: ann}
      - {approver: al}
      - {approver: bo}
      script_calls_of:
      - f/release/announce_in_chat
      - f/release/announce_by_email
      - f/release/check_freeze
      - f/release/back_up
      - f/release/deploy
      - f/release/log_release
      - f/release/record_answer
      expect_error: true
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: al, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: al, window: null}}
    - name: a rejection
      args: {service: api, version: '1.2', env: production}
      approvals:
      - {approver: ann}
      - {approver: bo, reject: true}
      - {approver: cy}
      script_calls_of:
      - f/release/announce_in_chat
      - f/release/announce_by_email
      - f/release/check_freeze
      - f/release/back_up
      - f/release/deploy
      - f/release/log_release
      - f/release/record_answer
      expect_error: true
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: null}}
    - name: chat fails in the second round, where the first window that counts wins
      args: {service: flaky, version: '1.2', env: production}
      approvals: [{approver: ann, payload: {window: friday}}, {approver: ann}, {approver: bo}, {approver: al, payload: {window: dawn}}, {approver: cy, payload: {window: noon}}, {approver: cy, payload: {window: night}}, {approver: bo, payload: {window: late}}]
      expect: {deployment: flaky@1.2/production, announcement: mail-2}
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: flaky@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: friday}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: null}}
      - {path: f/release/check_freeze, args: {service: flaky, window: friday}}
      - {path: f/release/announce_in_chat, args: {build: flaky@1.2, round: 2}}
      - {path: f/release/announce_by_email, args: {build: flaky@1.2, round: 2}}
      - {path: f/release/record_answer, args: {round: 2, approver: al, window: dawn}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: noon}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: night}}
      - {path: f/release/record_answer, args: {round: 2, approver: bo, window: late}}
      - {path: f/release/check_freeze, args: {service: flaky, window: noon}}
      - {path: f/release/deploy, args: {window: noon, approved_by: [cy, bo]}}
    - name: a second click's window is ignored in the second round
      args: {service: api, version: '1.2', env: production}
      approvals: [{approver: ann, payload: {window: friday}}, {approver: bo}, {approver: cy}, {approver: cy, payload: {window: night}}, {approver: bo, payload: {window: late}}]
      expect: {deployment: api@1.2/production, announcement: chat-2}
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: friday}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: null}}
      - {path: f/release/check_freeze, args: {service: api, window: friday}}
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 2}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: night}}
      - {path: f/release/record_answer, args: {round: 2, approver: bo, window: late}}
      - {path: f/release/check_freeze, args: {service: api, window: late}}
      - {path: f/release/deploy, args: {window: late, approved_by: [cy, bo]}}
    - name: four answers are not enough in the second round
      args: {service: api, version: '1.2', env: production}
      approvals: [{approver: ann, payload: {window: friday}}, {approver: bo}, {approver: al}, {approver: cy}, {approver: cy}, {approver: al}, {approver: bo}]
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: friday}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: null}}
      - {path: f/release/check_freeze, args: {service: api, window: friday}}
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 2}}
      - {path: f/release/record_answer, args: {round: 2, approver: al, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: al, window: null}}
    - name: nobody answers
      args: {service: api, version: '1.2', env: production}
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
    - name: the third answer rejects
      args: {service: api, version: '1.2', env: production}
      approvals: [{approver: ann}, {approver: al}, {approver: bo, reject: true}]
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: al, window: null}}
    - name: no fourth answer comes
      args: {service: api, version: '1.2', env: production}
      approvals: [{approver: ann}, {approver: al}, {approver: al}]
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: al, window: null}}
      - {path: f/release/record_answer, args: {round: 1, approver: al, window: null}}
    - name: nobody answers in the second round
      args: {service: api, version: '1.2', env: production}
      approvals: [{approver: ann, payload: {window: friday}}, {approver: bo}]
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: friday}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: null}}
      - {path: f/release/check_freeze, args: {service: api, window: friday}}
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 2}}
    - name: its second answer rejects
      args: {service: api, version: '1.2', env: production}
      approvals: [{approver: ann, payload: {window: friday}}, {approver: bo}, {approver: cy}, {approver: bo, reject: true}]
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: friday}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: null}}
      - {path: f/release/check_freeze, args: {service: api, window: friday}}
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 2}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: null}}
    - name: its third answer never comes
      args: {service: api, version: '1.2', env: production}
      approvals: [{approver: ann, payload: {window: friday}}, {approver: bo}, {approver: cy}, {approver: al}]
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: friday}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: null}}
      - {path: f/release/check_freeze, args: {service: api, window: friday}}
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 2}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: al, window: null}}
    - name: its fourth answer rejects
      args: {service: api, version: '1.2', env: production}
      approvals: [{approver: ann, payload: {window: friday}}, {approver: bo}, {approver: cy}, {approver: al}, {approver: al}, {approver: bo, reject: true}]
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/record_answer, f/release/check_freeze, f/release/deploy]
      expect_script_calls:
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 1}}
      - {path: f/release/record_answer, args: {round: 1, approver: ann, window: friday}}
      - {path: f/release/record_answer, args: {round: 1, approver: bo, window: null}}
      - {path: f/release/check_freeze, args: {service: api, window: friday}}
      - {path: f/release/announce_in_chat, args: {build: api@1.2, round: 2}}
      - {path: f/release/record_answer, args: {round: 2, approver: cy, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: al, window: null}}
      - {path: f/release/record_answer, args: {round: 2, approver: al, window: null}}
    - name: staging
      args: {service: api, version: '1.2', env: staging}
      expect: {deployment: api@1.2/staging, announcement: null}
      script_calls_of:
      - f/release/announce_in_chat
      - f/release/announce_by_email
      - f/release/check_freeze
      - f/release/back_up
      - f/release/deploy
      - f/release/log_release
      - f/release/record_answer
      expect_script_calls:
      - {path: f/release/check_freeze, args: {service: api, window: now}}
      - {path: f/release/deploy, args: {build: api@1.2, env: staging, window: now, approved_by: [], backup: null}}
      - {path: f/release/log_release, args: {deployment: api@1.2/staging, announcement: null}}
    - name: staging is frozen
      args: {service: billing, version: '2.0', env: staging}
      script_calls_of:
      - f/release/announce_in_chat
      - f/release/announce_by_email
      - f/release/check_freeze
      - f/release/back_up
      - f/release/deploy
      - f/release/log_release
      - f/release/record_answer
      expect_skipped: true
      expect_script_calls:
      - {path: f/release/check_freeze, args: {service: billing, window: now}}
    - name: chat and email are down
      args: {service: legacy, version: '1.2', env: production}
      approvals: [{approver: ann}, {approver: bo}]
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/check_freeze, f/release/back_up, f/release/deploy]
      expect_script_calls:
        - {path: f/release/announce_in_chat, args: {round: 1}}
        - {path: f/release/announce_by_email, args: {round: 1}}
    - name: the freeze check fails after an approval
      args: {service: ghost, version: '2.0', env: production}
      approvals: [{approver: ann}, {approver: bo}, {approver: ann}, {approver: bo}]
      expect_error: true
      script_calls_of: [f/release/announce_*, f/release/check_freeze, f/release/back_up, f/release/deploy]
      expect_script_calls:
        - {path: f/release/announce_in_chat, args: {round: 1}}
        - {path: f/release/check_freeze, args: {window: now}}
