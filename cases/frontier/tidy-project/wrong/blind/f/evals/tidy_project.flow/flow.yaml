summary: Retire a project's unused volumes and addresses
schema:
  type: object
  required:
    - project
  properties:
    project:
      type: string
      description: The cloud project to tidy
value:
  modules:
    - id: scan_volumes
      summary: List the volumes as they are now
      value:
        type: script
        path: f/cloud/scan_volumes
        input_transforms:
          project:
            type: javascript
            expr: flow_input.project
    - id: each_volume
      summary: Retire each unused volume
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.scan_volumes['results'].filter((r) => r.used_by == null && !(r.tags ?? []).includes('keep'))
        parallel: false
        skip_failures: false
        modules:
          - id: retire_volume
            value:
              type: script
              path: f/cloud/retire_volume
              input_transforms:
                project:
                  type: javascript
                  expr: flow_input.project
                id:
                  type: javascript
                  expr: flow_input.iter.value.id
    - id: scan_addresses
      summary: List the addresses as they are now
      value:
        type: script
        path: f/cloud/scan_addresses
        input_transforms:
          project:
            type: javascript
            expr: flow_input.project
    - id: each_address
      summary: Retire each unused address
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.scan_addresses['results'].filter((r) => r.used_by == null && !(r.tags ?? []).includes('keep'))
        parallel: false
        skip_failures: false
        modules:
          - id: retire_address
            value:
              type: script
              path: f/cloud/retire_address
              input_transforms:
                project:
                  type: javascript
                  expr: flow_input.project
                id:
                  type: javascript
                  expr: flow_input.iter.value.id
    - id: removed
      summary: Collect the ids that went
      value:
        type: script
        path: f/util/echo
        input_transforms:
          value:
            type: javascript
            expr: '({ volumes: (results.each_volume ?? []).map((r) => r.id), addresses: (results.each_address ?? []).map((r) => r.id) })'
    - id: notify
      summary: Tell the owning team if anything went
      value:
        type: branchone
        branches:
          - summary: Something went
            expr: results.removed.volumes.length + results.removed.addresses.length > 0
            modules:
              - id: team
                summary: Look up the owning team
                value:
                  type: script
                  path: f/util/echo
                  input_transforms:
                    value:
                      type: javascript
                      expr: await variable('f/owners/' + flow_input.project)
              - id: post
                summary: Post to the team's channel
                value:
                  type: script
                  path: f/chat/post
                  input_transforms:
                    channel:
                      type: javascript
                      expr: await variable('f/channels/' + results.team)
                    text:
                      type: javascript
                      expr: '''Removed '' + (results.removed.volumes.length + results.removed.addresses.length) + '' resource'' + ''(s) from '' + flow_input.project'
        default: []
    - id: report
      summary: Return the ids that went
      value:
        type: script
        path: f/util/echo
        input_transforms:
          value:
            type: javascript
            expr: results.removed
