summary: Award a round's grants until its budget is spent
schema:
  type: object
  required:
    - round
  properties:
    round:
      type: string
value:
  modules:
    - id: round
      value:
        type: script
        path: f/grants/get_round
        input_transforms:
          id:
            type: javascript
            expr: flow_input.round
    - id: each
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.round.applications
        skip_failures: false
        modules:
          - id: application
            value:
              type: script
              path: f/grants/get_application
              input_transforms:
                id:
                  type: javascript
                  expr: flow_input.iter.value
          - id: ask_board
            summary: Ask the board and wait up to a week
            value:
              type: script
              path: f/grants/ask_board
              input_transforms:
                application:
                  type: javascript
                  expr: results.application.id
                requested:
                  type: javascript
                  expr: results.application.requested
            suspend:
              required_events: 1
              timeout: 604800
              resume_form:
                schema:
                  type: object
                  required: []
                  order:
                    - amount
                  properties:
                    amount:
                      type: number
                      minimum: 0
                      description: Amount to grant, from 0 up to what was requested. Leave empty to grant the requested amount.
          - id: award
            value:
              type: script
              path: f/grants/award
              input_transforms:
                application:
                  type: javascript
                  expr: results.application.id
                amount:
                  type: javascript
                  expr: '(resume?.amount ?? "") === "" ? results.application.requested : Math.max(0, Math.min(resume.amount, results.application.requested))'
                left:
                  type: javascript
                  expr: results.award?.left ?? results.round.budget
            stop_after_if:
              expr: result.left === 0
              skip_if_stopped: false
    - id: publish
      value:
        type: script
        path: f/grants/publish
        input_transforms:
          round:
            type: javascript
            expr: flow_input.round
          awards:
            type: javascript
            expr: 'results.each.map(a => ({application: a.application, awarded: a.awarded}))'
