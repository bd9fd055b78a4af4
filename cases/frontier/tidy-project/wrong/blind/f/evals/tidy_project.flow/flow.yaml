summary: Tidy a cloud project
description: Moves unused volumes, then unused addresses, to the trash (restorable for 30 days), leaving anything tagged keep, and tells the owning team.
schema:
  $schema: https://json-schema.org/draft/2020-12/schema
  type: object
  properties:
    project:
      type: string
      description: The cloud project to tidy
  required:
    - project
  order:
    - project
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
    - id: retire_volumes
      summary: Retire each unused volume
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: results.scan_volumes['results'].filter(r => !r.used_by && !(r.tags || []).includes('keep'))
        modules:
          - id: retire_volume
            summary: Move the volume to the trash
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
    - id: retire_addresses
      summary: Retire each unused address
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: results.scan_addresses['results'].filter(r => !r.used_by && !(r.tags || []).includes('keep'))
        modules:
          - id: retire_address
            summary: Move the address to the trash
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
            expr: '({ volumes: (results.retire_volumes || []).map(r => r.id), addresses: (results.retire_addresses || []).map(r => r.id) })'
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
                      expr: variable('f/owners/' + flow_input.project)
              - id: post
                summary: Post to the team's channel
                value:
                  type: script
                  path: f/chat/post
                  input_transforms:
                    channel:
                      type: javascript
                      expr: variable('f/channels/' + results.team)
                    text:
                      type: javascript
                      expr: '''Removed '' + (results.removed.volumes.length + results.removed.addresses.length) + '' resource(s) from '' + flow_input.project'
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
