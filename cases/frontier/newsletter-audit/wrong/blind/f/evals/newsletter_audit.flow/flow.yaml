summary: Send a newsletter
schema:
  type: object
  required:
    - issue
  properties:
    issue:
      type: string
value:
  modules:
    - id: plan
      value:
        type: script
        path: f/news/plan_issue
        input_transforms:
          issue:
            type: javascript
            expr: flow_input.issue
    - id: mails
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.plan.readers
        skip_failures: true
        modules:
          - id: mail
            value:
              type: script
              path: f/news/send_mail
              input_transforms:
                to:
                  type: javascript
                  expr: flow_input.iter.value
                subject:
                  type: javascript
                  expr: results.plan.subject
      skip_if:
        expr: '!results.plan.send'
    - id: tally
      summary: Count the mails that went out and list the addresses that failed
      value:
        type: rawscript
        language: bun
        content: '!inline tally.inline_script.ts'
        input_transforms:
          readers:
            type: javascript
            expr: 'results.plan.send ? results.plan.readers : []'
          outcomes:
            type: javascript
            expr: 'results.plan.send ? results.mails : []'
    - id: audit
      value:
        type: script
        path: f/news/write_audit
        input_transforms:
          issue:
            type: javascript
            expr: flow_input.issue
          sent:
            type: javascript
            expr: results.tally.sent
          bounced:
            type: javascript
            expr: results.tally.bounced
    - id: share
      value:
        type: branchall
        parallel: false
        branches:
          - skip_failure: false
            modules:
              - id: site
                value:
                  type: script
                  path: f/news/post_to_site
                  input_transforms:
                    subject:
                      type: javascript
                      expr: results.plan.subject
          - skip_failure: false
            modules:
              - id: chat
                value:
                  type: script
                  path: f/news/post_to_chat
                  input_transforms:
                    subject:
                      type: javascript
                      expr: results.plan.subject
      skip_if:
        expr: '!results.plan.public || results.tally.sent === 0'
    - id: result
      value:
        type: rawscript
        language: bun
        content: '!inline result.inline_script.ts'
        input_transforms:
          audit:
            type: javascript
            expr: results.audit
