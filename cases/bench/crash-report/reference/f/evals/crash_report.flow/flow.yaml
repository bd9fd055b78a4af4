summary: File a crash on GitHub
schema:
  type: object
  required: [error_name, component, stack]
  properties:
    error_name: {type: string}
    component: {type: string}
    stack: {type: string}
value:
  modules:
    - id: title
      summary: Make the title
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(error_name: string, component: string) {
            return `Crash: ${error_name} in ${component}`;
          }
        input_transforms:
          error_name: {type: javascript, expr: flow_input.error_name}
          component: {type: javascript, expr: flow_input.component}
    - id: existing
      summary: Look for an open issue
      value:
        type: script
        path: f/bugs/find_open_issue
        input_transforms:
          title: {type: javascript, expr: results.title}
    - id: file
      summary: Comment or open an issue
      value:
        type: branchone
        branches:
          - expr: 'results.existing.issue_number !== null'
            modules:
              - id: comment
                summary: Comment on the issue
                value:
                  type: script
                  path: hub/900402/github/create_issue_comment
                  input_transforms:
                    github: {type: static, value: '$res:f/team/github'}
                    owner: {type: static, value: acme}
                    repo: {type: static, value: storefront}
                    issue_number: {type: javascript, expr: results.existing.issue_number}
                    body: {type: javascript, expr: flow_input.stack}
        default:
          - id: open
            summary: Open an issue
            value:
              type: script
              path: hub/900401/github/create_issue
              input_transforms:
                github: {type: static, value: '$res:f/team/github'}
                owner: {type: static, value: acme}
                repo: {type: static, value: storefront}
                title: {type: javascript, expr: results.title}
                body: {type: javascript, expr: flow_input.stack}
