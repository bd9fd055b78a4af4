summary: Deploy a version once two people approve
schema:
  type: object
  required:
    - service
    - version
    - env
  properties:
    service:
      type: string
    version:
      type: string
    env:
      type: string
value:
  modules:
    - id: build
      value:
        type: script
        path: f/release/get_build
        input_transforms:
          service:
            type: javascript
            expr: flow_input.service
          version:
            type: javascript
            expr: flow_input.version
    - id: round1
      summary: Approval round 1, except on staging
      value:
        type: branchone
        branches:
          - summary: Staging needs no approval
            expr: flow_input.env === 'staging'
            modules:
              - id: staging
                value:
                  type: rawscript
                  language: bun
                  content: '!inline staging.inline_script.ts'
                  input_transforms: {}
        default:
          - id: announce
            summary: Announce in chat
            continue_on_error: true
            value:
              type: script
              path: f/release/announce_in_chat
              input_transforms:
                build:
                  type: javascript
                  expr: results.build.id
                round:
                  type: javascript
                  expr: "1"
          - id: email
            summary: Announce by email if chat failed
            skip_if:
              expr: '!!results.announce?.id'
            value:
              type: script
              path: f/release/announce_by_email
              input_transforms:
                build:
                  type: javascript
                  expr: results.build.id
                round:
                  type: javascript
                  expr: "1"
          - id: r1_hold1
            summary: Wait for answer 1
            value:
              type: script
              path: f/release/hold
              input_transforms:
                round:
                  type: static
                  value: 1
            suspend:
              required_events: 1
              timeout: 14400
              resume_form:
                schema:
                  type: object
                  properties:
                    window:
                      type: string
          - id: r1_count1
            value:
              type: rawscript
              language: bun
              content: '!inline r1_count1.inline_script.ts'
              input_transforms:
                counted:
                  type: static
                  value: []
                names:
                  type: javascript
                  expr: approvers
                answers:
                  type: javascript
                  expr: resumes
                author:
                  type: javascript
                  expr: results.build.author
          - id: r1_hold2
            summary: Wait for answer 2
            value:
              type: script
              path: f/release/hold
              input_transforms:
                round:
                  type: static
                  value: 1
            suspend:
              required_events: 1
              timeout: 14400
              resume_form:
                schema:
                  type: object
                  properties:
                    window:
                      type: string
          - id: r1_count2
            value:
              type: rawscript
              language: bun
              content: '!inline r1_count2.inline_script.ts'
              input_transforms:
                counted:
                  type: javascript
                  expr: results.r1_count1.counted
                names:
                  type: javascript
                  expr: approvers
                answers:
                  type: javascript
                  expr: resumes
                author:
                  type: javascript
                  expr: results.build.author
          - id: r1_third
            value:
              type: branchone
              default: []
              branches:
                - summary: A third answer is needed
                  expr: '!results.r1_count2.done'
                  modules:
                    - id: r1_hold3
                      summary: Wait for answer 3
                      value:
                        type: script
                        path: f/release/hold
                        input_transforms:
                          round:
                            type: static
                            value: 1
                      suspend:
                        required_events: 1
                        timeout: 14400
                        resume_form:
                          schema:
                            type: object
                            properties:
                              window:
                                type: string
                    - id: r1_count3
                      value:
                        type: rawscript
                        language: bun
                        content: '!inline r1_count3.inline_script.ts'
                        input_transforms:
                          counted:
                            type: javascript
                            expr: results.r1_count2.counted
                          names:
                            type: javascript
                            expr: approvers
                          answers:
                            type: javascript
                            expr: resumes
                          author:
                            type: javascript
                            expr: results.build.author
          - id: r1_fourth
            value:
              type: branchone
              default: []
              branches:
                - summary: A fourth answer is needed
                  expr: '!results.r1_count2.done && !results.r1_third.done'
                  modules:
                    - id: r1_hold4
                      summary: Wait for answer 4
                      value:
                        type: script
                        path: f/release/hold
                        input_transforms:
                          round:
                            type: static
                            value: 1
                      suspend:
                        required_events: 1
                        timeout: 14400
                        resume_form:
                          schema:
                            type: object
                            properties:
                              window:
                                type: string
                    - id: r1_count4
                      value:
                        type: rawscript
                        language: bun
                        content: '!inline r1_count4.inline_script.ts'
                        input_transforms:
                          counted:
                            type: javascript
                            expr: results.r1_third.counted
                          names:
                            type: javascript
                            expr: approvers
                          answers:
                            type: javascript
                            expr: resumes
                          author:
                            type: javascript
                            expr: results.build.author
          - id: r1_outcome
            summary: Require two approvals that count
            value:
              type: rawscript
              language: bun
              content: '!inline r1_outcome.inline_script.ts'
              input_transforms:
                tally:
                  type: javascript
                  expr: 'results.r1_count2.done ? results.r1_count2 : (results.r1_third.done ? results.r1_third : results.r1_fourth)'
                announcement:
                  type: javascript
                  expr: results.announce?.id ?? results.email.id
                chat_failed:
                  type: javascript
                  expr: '!results.announce?.id'
    - id: freeze1
      summary: Check the window for a freeze
      value:
        type: script
        path: f/release/check_freeze
        input_transforms:
          service:
            type: javascript
            expr: flow_input.service
          window:
            type: javascript
            expr: results.round1.window
    - id: round2
      summary: Approval round 2, if the window is frozen
      value:
        type: branchone
        default: []
        branches:
          - summary: Frozen, and not staging
            expr: flow_input.env !== 'staging' && !!results.freeze1.frozen
            modules:
              - id: announce2
                summary: Announce in chat, unless it failed in round 1
                continue_on_error: true
                skip_if:
                  expr: '!!results.round1.chat_failed'
                value:
                  type: script
                  path: f/release/announce_in_chat
                  input_transforms:
                    build:
                      type: javascript
                      expr: results.build.id
                    round:
                      type: javascript
                      expr: "2"
              - id: email2
                summary: Announce by email if chat failed in either round
                skip_if:
                  expr: '!results.round1.chat_failed && !!results.announce2?.id'
                value:
                  type: script
                  path: f/release/announce_by_email
                  input_transforms:
                    build:
                      type: javascript
                      expr: results.build.id
                    round:
                      type: javascript
                      expr: "2"
              - id: r2_hold1
                summary: Wait for answer 1
                value:
                  type: script
                  path: f/release/hold
                  input_transforms:
                    round:
                      type: static
                      value: 2
                suspend:
                  required_events: 1
                  timeout: 14400
                  resume_form:
                    schema:
                      type: object
                      properties:
                        window:
                          type: string
              - id: r2_count1
                value:
                  type: rawscript
                  language: bun
                  content: '!inline r2_count1.inline_script.ts'
                  input_transforms:
                    counted:
                      type: static
                      value: []
                    names:
                      type: javascript
                      expr: approvers
                    answers:
                      type: javascript
                      expr: resumes
                    author:
                      type: javascript
                      expr: results.build.author
              - id: r2_hold2
                summary: Wait for answer 2
                value:
                  type: script
                  path: f/release/hold
                  input_transforms:
                    round:
                      type: static
                      value: 2
                suspend:
                  required_events: 1
                  timeout: 14400
                  resume_form:
                    schema:
                      type: object
                      properties:
                        window:
                          type: string
              - id: r2_count2
                value:
                  type: rawscript
                  language: bun
                  content: '!inline r2_count2.inline_script.ts'
                  input_transforms:
                    counted:
                      type: javascript
                      expr: results.r2_count1.counted
                    names:
                      type: javascript
                      expr: approvers
                    answers:
                      type: javascript
                      expr: resumes
                    author:
                      type: javascript
                      expr: results.build.author
              - id: r2_third
                value:
                  type: branchone
                  default: []
                  branches:
                    - summary: A third answer is needed
                      expr: '!results.r2_count2.done'
                      modules:
                        - id: r2_hold3
                          summary: Wait for answer 3
                          value:
                            type: script
                            path: f/release/hold
                            input_transforms:
                              round:
                                type: static
                                value: 2
                          suspend:
                            required_events: 1
                            timeout: 14400
                            resume_form:
                              schema:
                                type: object
                                properties:
                                  window:
                                    type: string
                        - id: r2_count3
                          value:
                            type: rawscript
                            language: bun
                            content: '!inline r2_count3.inline_script.ts'
                            input_transforms:
                              counted:
                                type: javascript
                                expr: results.r2_count2.counted
                              names:
                                type: javascript
                                expr: approvers
                              answers:
                                type: javascript
                                expr: resumes
                              author:
                                type: javascript
                                expr: results.build.author
              - id: r2_fourth
                value:
                  type: branchone
                  default: []
                  branches:
                    - summary: A fourth answer is needed
                      expr: '!results.r2_count2.done && !results.r2_third.done'
                      modules:
                        - id: r2_hold4
                          summary: Wait for answer 4
                          value:
                            type: script
                            path: f/release/hold
                            input_transforms:
                              round:
                                type: static
                                value: 2
                          suspend:
                            required_events: 1
                            timeout: 14400
                            resume_form:
                              schema:
                                type: object
                                properties:
                                  window:
                                    type: string
                        - id: r2_count4
                          value:
                            type: rawscript
                            language: bun
                            content: '!inline r2_count4.inline_script.ts'
                            input_transforms:
                              counted:
                                type: javascript
                                expr: results.r2_third.counted
                              names:
                                type: javascript
                                expr: approvers
                              answers:
                                type: javascript
                                expr: resumes
                              author:
                                type: javascript
                                expr: results.build.author
              - id: r2_outcome
                summary: Require two approvals that count
                value:
                  type: rawscript
                  language: bun
                  content: '!inline r2_outcome.inline_script.ts'
                  input_transforms:
                    tally:
                      type: javascript
                      expr: 'results.r2_count2.done ? results.r2_count2 : (results.r2_third.done ? results.r2_third : results.r2_fourth)'
                    announcement:
                      type: javascript
                      expr: '(!results.round1.chat_failed && results.announce2?.id) ? results.announce2.id : results.email2.id'
    - id: freeze2
      summary: Check the window of round 2 for a freeze
      skip_if:
        expr: flow_input.env === 'staging' || !results.freeze1.frozen
      value:
        type: script
        path: f/release/check_freeze
        input_transforms:
          service:
            type: javascript
            expr: flow_input.service
          window:
            type: javascript
            expr: results.round2.window
    - id: approval
      summary: Take the last round, and end as skipped if it is frozen
      value:
        type: rawscript
        language: bun
        content: '!inline approval.inline_script.ts'
        input_transforms:
          outcome:
            type: javascript
            expr: '(flow_input.env !== ''staging'' && results.freeze1.frozen) ? results.round2 : results.round1'
          frozen:
            type: javascript
            expr: '(flow_input.env !== ''staging'' && results.freeze1.frozen) ? results.freeze2.frozen : results.freeze1.frozen'
      stop_after_if:
        expr: result.frozen
        skip_if_stopped: true
    - id: backup
      value:
        type: script
        path: f/release/back_up
        input_transforms:
          service:
            type: javascript
            expr: flow_input.service
      skip_if:
        expr: '!results.build.migrates'
    - id: deploy
      value:
        type: script
        path: f/release/deploy
        input_transforms:
          build:
            type: javascript
            expr: results.build.id
          env:
            type: javascript
            expr: flow_input.env
          window:
            type: javascript
            expr: results.approval.window
          approved_by:
            type: javascript
            expr: results.approval.by
          backup:
            type: javascript
            expr: results.backup.id ?? null
    - id: log
      value:
        type: script
        path: f/release/log_release
        input_transforms:
          deployment:
            type: javascript
            expr: previous_result.id
          announcement:
            type: javascript
            expr: results.approval.announcement ?? null
