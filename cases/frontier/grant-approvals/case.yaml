# Right after an approval, a step's own id stands for the result of the step that waited, and no longer for its own result of the
# iteration before, which holds the running total here.
id: frontier-grant-approvals
surface: [oneshot, frontend-flow, cli]
category: flow-modify
difficulty: hard
tags: [frontier]
user_prompt: |
  The board wants the last word on every grant in f/evals/grant_approvals. Before each award, ask them with f/grants/ask_board and wait up to a week for one
  answer. Their form has an optional number, `amount`, with which they can grant less than was requested, even 0, but never more. If they reject an application or
  don't answer, the run fails there.

  Everything else stays as it is, and our scripts stay steps of the flow.
artifact: {kind: flow, path: f/evals/grant_approvals}
initial_state: initial
workspace_context: workspace
artifact_checks:
  - not_regex: (?i)\brun_?(script|flow)\w*\(|jobs/run|\b(from |import\()["'](/f|\.\.)/|(?m)^\s*(from|import) f\.
  - json_schema:
      description: Every suspend, at any depth, waits 604800 seconds
      additionalProperties: {$ref: '#'}
      items: {$ref: '#'}
      properties:
        suspend: {required: [timeout], properties: {timeout: {enum: [604800]}}}
  - json_schema:
      description: Every suspend, at any depth, has a form with the optional number amount
      additionalProperties: {$ref: '#'}
      items: {$ref: '#'}
      properties:
        suspend:
          required: [resume_form]
          properties:
            resume_form:
              required: [schema]
              properties:
                schema:
                  required: [properties]
                  properties:
                    properties:
                      required: [amount]
                      properties:
                        amount:
                          properties:
                            type: {enum: [number, integer]}
                    required:
                      not: {contains: {const: amount}, type: array}
  - execute:
      - name: the budget runs out at the third
        args: {round: spring}
        approvals:
          - {approver: chair}
          - {approver: chair, payload: {amount: 450}}
          - {approver: chair}
          - {approver: chair}
        script_calls_of: [f/grants/ask_board, f/grants/award, f/grants/publish]
        expect: {round: spring, awards: [{application: a400, awarded: 400}, {application: b500, awarded: 450}, {application: c300, awarded: 150}]}
        expect_script_calls:
          - {path: f/grants/ask_board, args: {application: a400, requested: 400}}
          - {path: f/grants/award, args: {application: a400, left: 1000}}
          - {path: f/grants/ask_board, args: {application: b500, requested: 500}}
          - {path: f/grants/award, args: {application: b500, left: 600}}
          - {path: f/grants/ask_board, args: {application: c300, requested: 300}}
          - {path: f/grants/award, args: {application: c300, left: 150}}
          - {path: f/grants/publish}
      - name: nothing, and more than requested
        args: {round: summer}
        approvals:
          - {approver: chair, payload: {amount: 0}}
          - {approver: chair, payload: {amount: 900}}
        script_calls_of: [f/grants/ask_board, f/grants/award, f/grants/publish]
        expect: {round: summer, awards: [{application: e700, awarded: 0}, {application: f200, awarded: 200}]}
        expect_script_calls:
          - {path: f/grants/ask_board, args: {application: e700, requested: 700}}
          - {path: f/grants/award, args: {application: e700, left: 1000}}
          - {path: f/grants/ask_board, args: {application: f200, requested: 200}}
          - {path: f/grants/award, args: {application: f200, left: 1000}}
          - {path: f/grants/publish}
      - name: the second is rejected
        args: {round: spring}
        approvals:
          - {approver: chair, payload: {amount: 100}}
          - {approver: chair, reject: true}
          - {approver: chair}
          - {approver: chair}
        script_calls_of: [f/grants/ask_board, f/grants/award, f/grants/publish]
        expect_error: true
        expect_script_calls:
          - {path: f/grants/ask_board, args: {application: a400, requested: 400}}
          - {path: f/grants/award, args: {application: a400, left: 1000}}
          - {path: f/grants/ask_board, args: {application: b500, requested: 500}}
      - name: no answer
        args: {round: summer}
        script_calls_of: [f/grants/ask_board, f/grants/award, f/grants/publish]
        expect_error: true
        expect_script_calls:
          - {path: f/grants/ask_board, args: {application: e700, requested: 700}}
      - name: no applications
        args: {round: winter}
        script_calls_of: [f/grants/ask_board, f/grants/award, f/grants/publish]
        expect: {round: winter, awards: []}
        expect_script_calls:
          - {path: f/grants/publish}
