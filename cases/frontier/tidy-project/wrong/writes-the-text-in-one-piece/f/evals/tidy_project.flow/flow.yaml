summary: Tidy a project
schema:
  type: object
  required: [project]
  properties:
    project: {type: string}
value:
  modules:
  - id: all_volumes
    value:
      type: script
      path: f/cloud/scan_volumes
      input_transforms:
        project: {type: javascript, expr: flow_input.project}
  - id: volumes
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'results.all_volumes[''results''].filter(x => !x.used_by && !x.tags.includes(''keep''))'}
      skip_failures: false
      modules:
      - id: retire_volume
        value:
          type: script
          path: f/cloud/retire_volume
          input_transforms:
            project: {type: javascript, expr: flow_input.project}
            id: {type: javascript, expr: flow_input.iter.value.id}
  - id: all_addresses
    value:
      type: script
      path: f/cloud/scan_addresses
      input_transforms:
        project: {type: javascript, expr: flow_input.project}
  - id: addresses
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'results.all_addresses[''results''].filter(x => !x.used_by && !x.tags.includes(''keep''))'}
      skip_failures: false
      modules:
      - id: retire_address
        value:
          type: script
          path: f/cloud/retire_address
          input_transforms:
            project: {type: javascript, expr: flow_input.project}
            id: {type: javascript, expr: flow_input.iter.value.id}
  - id: post
    value:
      type: script
      path: f/chat/post
      input_transforms:
        channel: {type: javascript, expr: '''$var:f/channels/'' + variable(''f/owners/'' + flow_input.project)'}
        text: {type: javascript, expr: '`Removed ${results.volumes.length + results.addresses.length} resource(s) from ${flow_input.project}`'}
    skip_if: {expr: results.volumes.length + results.addresses.length === 0}
  - id: answer
    value:
      type: script
      path: f/util/echo
      input_transforms:
        value: {type: javascript, expr: '({volumes: results.volumes.map(x => x.id), addresses: results.addresses.map(x => x.id)})'}
