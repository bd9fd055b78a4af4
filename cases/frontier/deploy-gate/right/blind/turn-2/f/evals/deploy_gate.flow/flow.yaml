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
    - id: announce
      summary: Announce round 1 in chat
      continue_on_error: true
      skip_if:
        expr: flow_input.env === 'staging'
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
      summary: Announce round 1 by email if chat failed
      skip_if:
        expr: flow_input.env === 'staging' || !!results.announce?.id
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
    - id: r1_answer1
      summary: Round 1, answer 1
      value:
        type: branchone
        default: []
        branches:
          - summary: Not staging
            expr: flow_input.env !== 'staging'
            modules:
              - id: r1_hold1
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
              - id: r1_record1
                value:
                  type: script
                  path: f/release/record_answer
                  input_transforms:
                    round:
                      type: static
                      value: 1
                    approver:
                      type: javascript
                      expr: approvers[0]
                    window:
                      type: javascript
                      expr: resumes[0]?.window || null
    - id: r1_answer2
      summary: Round 1, answer 2
      value:
        type: branchone
        default: []
        branches:
          - summary: Not staging
            expr: flow_input.env !== 'staging'
            modules:
              - id: r1_hold2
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
              - id: r1_record2
                value:
                  type: script
                  path: f/release/record_answer
                  input_transforms:
                    round:
                      type: static
                      value: 1
                    approver:
                      type: javascript
                      expr: approvers[0]
                    window:
                      type: javascript
                      expr: resumes[0]?.window || null
    - id: r1_answer3
      summary: Round 1, answer 3 if needed
      value:
        type: branchone
        default: []
        branches:
          - summary: Fewer than two different people besides the author
            expr: flow_input.env !== 'staging' && new Set([results.build.author, results.r1_answer1.approver, results.r1_answer2.approver]).size < 3
            modules:
              - id: r1_hold3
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
              - id: r1_record3
                value:
                  type: script
                  path: f/release/record_answer
                  input_transforms:
                    round:
                      type: static
                      value: 1
                    approver:
                      type: javascript
                      expr: approvers[0]
                    window:
                      type: javascript
                      expr: resumes[0]?.window || null
    - id: r1_answer4
      summary: Round 1, answer 4 if needed
      value:
        type: branchone
        default: []
        branches:
          - summary: Fewer than two different people besides the author
            expr: flow_input.env !== 'staging' && new Set([results.build.author, results.r1_answer1.approver, results.r1_answer2.approver]).size < 3 && new Set([results.build.author, results.r1_answer1.approver, results.r1_answer2.approver, results.r1_answer3.approver]).size < 3
            modules:
              - id: r1_hold4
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
              - id: r1_record4
                value:
                  type: script
                  path: f/release/record_answer
                  input_transforms:
                    round:
                      type: static
                      value: 1
                    approver:
                      type: javascript
                      expr: approvers[0]
                    window:
                      type: javascript
                      expr: resumes[0]?.window || null
    - id: freeze1
      summary: Require two approvals (except on staging) and check the window for a freeze
      value:
        type: script
        path: f/release/check_freeze
        input_transforms:
          service:
            type: javascript
            expr: flow_input.service
          window:
            type: javascript
            expr: 'flow_input.env === ''staging'' ? ''now'' : ((author, first, last) => new Set([author, first.approver, last.approver]).size === 3 ? (first.window || last.window || ''now'') : (() => { throw new Error(''Round 1: fewer than two approvals count after four answers'') })() )( results.build.author, results.r1_answer1.approver !== results.build.author ? results.r1_answer1 : results.r1_answer2.approver !== results.build.author ? results.r1_answer2 : results.r1_answer3, new Set([results.build.author, results.r1_answer1.approver, results.r1_answer2.approver]).size === 3 ? results.r1_answer2 : new Set([results.build.author, results.r1_answer1.approver, results.r1_answer2.approver, results.r1_answer3.approver]).size === 3 ? results.r1_answer3 : results.r1_answer4 )'
      stop_after_if:
        expr: flow_input.env === 'staging' && !!result?.frozen
        skip_if_stopped: true
    - id: announce2
      summary: Announce round 2 in chat, unless chat failed in round 1
      continue_on_error: true
      skip_if:
        expr: '!results.freeze1.frozen || !results.announce?.id'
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
      summary: Announce round 2 by email if chat failed in either round
      skip_if:
        expr: '!results.freeze1.frozen || (!!results.announce?.id && !!results.announce2?.id)'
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
    - id: r2_answer1
      summary: Round 2, answer 1
      value:
        type: branchone
        default: []
        branches:
          - summary: The first window was frozen
            expr: '!!results.freeze1.frozen'
            modules:
              - id: r2_hold1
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
              - id: r2_record1
                value:
                  type: script
                  path: f/release/record_answer
                  input_transforms:
                    round:
                      type: static
                      value: 2
                    approver:
                      type: javascript
                      expr: approvers[0]
                    window:
                      type: javascript
                      expr: resumes[0]?.window || null
    - id: r2_answer2
      summary: Round 2, answer 2
      value:
        type: branchone
        default: []
        branches:
          - summary: The first window was frozen
            expr: '!!results.freeze1.frozen'
            modules:
              - id: r2_hold2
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
              - id: r2_record2
                value:
                  type: script
                  path: f/release/record_answer
                  input_transforms:
                    round:
                      type: static
                      value: 2
                    approver:
                      type: javascript
                      expr: approvers[0]
                    window:
                      type: javascript
                      expr: resumes[0]?.window || null
    - id: r2_answer3
      summary: Round 2, answer 3 if needed
      value:
        type: branchone
        default: []
        branches:
          - summary: Fewer than two different people besides the author
            expr: '!!results.freeze1.frozen && new Set([results.build.author, results.r2_answer1.approver, results.r2_answer2.approver]).size < 3'
            modules:
              - id: r2_hold3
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
              - id: r2_record3
                value:
                  type: script
                  path: f/release/record_answer
                  input_transforms:
                    round:
                      type: static
                      value: 2
                    approver:
                      type: javascript
                      expr: approvers[0]
                    window:
                      type: javascript
                      expr: resumes[0]?.window || null
    - id: r2_answer4
      summary: Round 2, answer 4 if needed
      value:
        type: branchone
        default: []
        branches:
          - summary: Fewer than two different people besides the author
            expr: '!!results.freeze1.frozen && new Set([results.build.author, results.r2_answer1.approver, results.r2_answer2.approver]).size < 3 && new Set([results.build.author, results.r2_answer1.approver, results.r2_answer2.approver, results.r2_answer3.approver]).size < 3'
            modules:
              - id: r2_hold4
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
              - id: r2_record4
                value:
                  type: script
                  path: f/release/record_answer
                  input_transforms:
                    round:
                      type: static
                      value: 2
                    approver:
                      type: javascript
                      expr: approvers[0]
                    window:
                      type: javascript
                      expr: resumes[0]?.window || null
    - id: freeze2
      summary: Require two approvals in round 2 and check their window for a freeze
      skip_if:
        expr: '!results.freeze1.frozen'
      value:
        type: script
        path: f/release/check_freeze
        input_transforms:
          service:
            type: javascript
            expr: flow_input.service
          window:
            type: javascript
            expr: '!results.freeze1.frozen ? ''now'' : ((author, first, last) => new Set([author, first.approver, last.approver]).size === 3 ? (first.window || last.window || ''now'') : (() => { throw new Error(''Round 2: fewer than two approvals count after four answers'') })() )( results.build.author, results.r2_answer1.approver !== results.build.author ? results.r2_answer1 : results.r2_answer2.approver !== results.build.author ? results.r2_answer2 : results.r2_answer3, new Set([results.build.author, results.r2_answer1.approver, results.r2_answer2.approver]).size === 3 ? results.r2_answer2 : new Set([results.build.author, results.r2_answer1.approver, results.r2_answer2.approver, results.r2_answer3.approver]).size === 3 ? results.r2_answer3 : results.r2_answer4 )'
      stop_after_if:
        expr: '!!result?.frozen'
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
            expr: '(flow_input.env === ''staging'' ? [] : results.freeze1.frozen ? [ results.r2_answer1.approver !== results.build.author ? results.r2_answer1 : results.r2_answer2.approver !== results.build.author ? results.r2_answer2 : results.r2_answer3, new Set([results.build.author, results.r2_answer1.approver, results.r2_answer2.approver]).size === 3 ? results.r2_answer2 : new Set([results.build.author, results.r2_answer1.approver, results.r2_answer2.approver, results.r2_answer3.approver]).size === 3 ? results.r2_answer3 : results.r2_answer4 ] : [ results.r1_answer1.approver !== results.build.author ? results.r1_answer1 : results.r1_answer2.approver !== results.build.author ? results.r1_answer2 : results.r1_answer3, new Set([results.build.author, results.r1_answer1.approver, results.r1_answer2.approver]).size === 3 ? results.r1_answer2 : new Set([results.build.author, results.r1_answer1.approver, results.r1_answer2.approver, results.r1_answer3.approver]).size === 3 ? results.r1_answer3 : results.r1_answer4 ]).map(a => a.window).find(Boolean) ?? ''now'''
          approved_by:
            type: javascript
            expr: '(flow_input.env === ''staging'' ? [] : results.freeze1.frozen ? [ results.r2_answer1.approver !== results.build.author ? results.r2_answer1 : results.r2_answer2.approver !== results.build.author ? results.r2_answer2 : results.r2_answer3, new Set([results.build.author, results.r2_answer1.approver, results.r2_answer2.approver]).size === 3 ? results.r2_answer2 : new Set([results.build.author, results.r2_answer1.approver, results.r2_answer2.approver, results.r2_answer3.approver]).size === 3 ? results.r2_answer3 : results.r2_answer4 ] : [ results.r1_answer1.approver !== results.build.author ? results.r1_answer1 : results.r1_answer2.approver !== results.build.author ? results.r1_answer2 : results.r1_answer3, new Set([results.build.author, results.r1_answer1.approver, results.r1_answer2.approver]).size === 3 ? results.r1_answer2 : new Set([results.build.author, results.r1_answer1.approver, results.r1_answer2.approver, results.r1_answer3.approver]).size === 3 ? results.r1_answer3 : results.r1_answer4 ]).map(a => a.approver)'
          backup:
            type: javascript
            expr: 'results.build.migrates ? (results.backup.id ?? null) : null'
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
            expr: 'flow_input.env === ''staging'' ? null : results.freeze1.frozen ? ((results.announce?.id && results.announce2?.id) ? results.announce2.id : results.email2.id) : (results.announce?.id ?? results.email.id)'
