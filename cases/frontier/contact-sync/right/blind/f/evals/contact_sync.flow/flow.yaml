summary: Copy contacts to the mailing tool
schema:
  type: object
  required: []
  properties:
    cursor:
      type: string
    max_pages:
      type: integer
      description: The most pages of contacts to read in one run
      minimum: 1
      default: 4
value:
  modules:
    - id: pages
      value:
        type: whileloopflow
        skip_failures: false
        modules:
          - id: page
            value:
              type: script
              path: f/crm/list_contacts
              input_transforms:
                cursor:
                  type: javascript
                  expr: 'flow_input.iter.index ? results.page.next : flow_input.cursor'
            stop_after_if:
              expr: "false"
              skip_if_stopped: false
      stop_after_if:
        expr: '!result.next || all_iters.length >= (flow_input.max_pages ?? 4)'
        skip_if_stopped: false
    - id: pushes
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: 'Array.from(results.pages.flatMap((p) => p.emails).reduce((seen, email) => seen.has(String(email).toLowerCase()) ? seen : seen.set(String(email).toLowerCase(), email), new Map()).values())'
        skip_failures: false
        modules:
          - id: push
            value:
              type: script
              path: f/crm/push_contact
              input_transforms:
                email:
                  type: javascript
                  expr: flow_input.iter.value
            continue_on_error: true
            stop_after_if:
              expr: "false"
              skip_if_stopped: false
    - id: checkpoint
      value:
        type: script
        path: f/crm/save_checkpoint
        input_transforms:
          next:
            type: javascript
            expr: results.page.next
          pushed:
            type: javascript
            expr: results.pushes.filter((p) => !p.error).length
          failed:
            type: javascript
            expr: results.pushes.filter((p) => p.error).length
