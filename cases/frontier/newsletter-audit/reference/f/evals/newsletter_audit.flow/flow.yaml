summary: Send a newsletter
schema:
  type: object
  required: [issue]
  properties:
    issue: {type: string}
value:
  modules:
    - id: plan
      value:
        type: script
        path: f/news/plan_issue
        input_transforms:
          issue: {type: javascript, expr: flow_input.issue}
    - id: mails
      value:
        type: forloopflow
        iterator: {type: javascript, expr: 'results.plan.send ? results.plan.readers : []'}
        skip_failures: true
        modules:
          - id: mail
            value:
              type: script
              path: f/news/send_mail
              input_transforms:
                to: {type: javascript, expr: flow_input.iter.value}
                subject: {type: javascript, expr: results.plan.subject}
    - id: audit
      value:
        type: script
        path: f/news/write_audit
        input_transforms:
          issue: {type: javascript, expr: flow_input.issue}
          sent: {type: javascript, expr: 'results.mails.filter((m) => !m.error).length'}
          bounced: {type: javascript, expr: '((readers, mails) => readers.filter((_, i) => mails[i]?.error))(results.plan.readers, results.mails)'}
    - id: site
      value:
        type: script
        path: f/news/post_to_site
        input_transforms:
          subject: {type: javascript, expr: results.plan.subject}
      skip_if: {expr: '!results.plan.public || !results.audit.sent'}
    - id: chat
      value:
        type: script
        path: f/news/post_to_chat
        input_transforms:
          subject: {type: javascript, expr: results.plan.subject}
      skip_if: {expr: '!results.plan.public || !results.audit.sent'}
    - id: result
      value:
        type: rawscript
        language: bun
        content: |
          export function main(audit: object) {
            return audit;
          }
        input_transforms:
          audit: {type: javascript, expr: results.audit}
