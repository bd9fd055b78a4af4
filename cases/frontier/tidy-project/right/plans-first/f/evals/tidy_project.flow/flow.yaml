summary: Tidy a project
schema:
  type: object
  required: [project]
  properties:
    project: {type: string}
value:
  modules:
  - id: v
    value:
      type: script
      path: f/cloud/scan_volumes
      input_transforms:
        project: {type: javascript, expr: flow_input.project}
  - id: a
    value:
      type: script
      path: f/cloud/scan_addresses
      input_transforms:
        project: {type: javascript, expr: flow_input.project}
  - id: plan
    value:
      type: script
      path: f/util/echo
      input_transforms:
        value:
          type: javascript
          expr: |-
            const ids = ({results: all}) => all.filter(x => x.used_by === null && x.tags.every(t => t !== 'keep')).map(x => x.id);
            return {volumes: ids(results.v), addresses: ids(results.a)};
  - id: work
    value:
      type: branchone
      branches:
      - expr: results.plan.volumes.length || results.plan.addresses.length
        modules:
        - id: each_v
          value:
            type: forloopflow
            iterator: {type: javascript, expr: results.plan.volumes}
            skip_failures: false
            modules:
            - id: rv
              value:
                type: script
                path: f/cloud/retire_volume
                input_transforms:
                  project: {type: javascript, expr: flow_input.project}
                  id: {type: javascript, expr: flow_input.iter.value}
        - id: each_a
          value:
            type: forloopflow
            iterator: {type: javascript, expr: results.plan.addresses}
            skip_failures: false
            modules:
            - id: ra
              value:
                type: script
                path: f/cloud/retire_address
                input_transforms:
                  project: {type: javascript, expr: flow_input.project}
                  id: {type: javascript, expr: flow_input.iter.value}
        - id: post
          value:
            type: script
            path: f/chat/post
            input_transforms:
              channel:
                type: javascript
                expr: |-
                  const team = variable(`f/owners/${flow_input.project}`);
                  return variable(`f/channels/${team}`);
              text: {type: javascript, expr: '`Removed ${Object.values(results.plan).flat().length} resource\x28s) from ${flow_input.project}`'}
      default: []
  - id: answer
    value:
      type: script
      path: f/util/echo
      input_transforms:
        value: {type: javascript, expr: results.plan}
