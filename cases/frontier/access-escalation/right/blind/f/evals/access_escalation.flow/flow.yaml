summary: Grant production access once it is approved
schema:
  type: object
  required:
    - user
  properties:
    user:
      type: string
value:
  modules:
    - id: ask_manager
      value:
        type: script
        path: f/access/ask
        input_transforms:
          role:
            type: static
            value: manager
          user:
            type: javascript
            expr: flow_input.user
      suspend:
        required_events: 1
        timeout: 86400
        continue_on_disapprove_timeout: true
        resume_form:
          schema:
            type: object
            properties:
              hours:
                type: integer
    - id: manager_answer
      summary: Read the manager's answer, and fail on a rejection
      value:
        type: rawscript
        language: bun
        content: '!inline manager_answer.inline_script.ts'
        input_transforms:
          answer:
            type: javascript
            expr: resume
          answered_by:
            type: javascript
            expr: approvers
    - id: escalate
      summary: Ask the director if the manager did not answer
      value:
        type: branchone
        branches:
          - summary: The manager's wait ran out
            expr: '!results.manager_answer.approved'
            modules:
              - id: ask_director
                value:
                  type: script
                  path: f/access/ask
                  input_transforms:
                    role:
                      type: static
                      value: director
                    user:
                      type: javascript
                      expr: flow_input.user
                suspend:
                  required_events: 1
                  timeout: 14400
                  continue_on_disapprove_timeout: true
                  resume_form:
                    schema:
                      type: object
                      properties:
                        hours:
                          type: integer
              - id: director_answer
                summary: Read the director's answer, and fail on a rejection
                value:
                  type: rawscript
                  language: bun
                  content: '!inline director_answer.inline_script.ts'
                  input_transforms:
                    answer:
                      type: javascript
                      expr: resume
                    answered_by:
                      type: javascript
                      expr: approvers
        default: []
    - id: decision
      summary: Take the approval, or skip the run if nobody answered
      value:
        type: rawscript
        language: bun
        content: '!inline decision.inline_script.ts'
        input_transforms:
          answer:
            type: javascript
            expr: 'results.manager_answer.approved ? results.manager_answer : results.escalate'
      stop_after_if:
        expr: '!result.approved'
        skip_if_stopped: true
    - id: grant
      value:
        type: script
        path: f/access/grant
        input_transforms:
          user:
            type: javascript
            expr: flow_input.user
          hours:
            type: javascript
            expr: results.decision.hours
          approver:
            type: javascript
            expr: results.decision.approver
  failure_module:
    id: failure
    value:
      type: script
      path: f/access/tell_requester
      input_transforms:
        user:
          type: javascript
          expr: flow_input.user
