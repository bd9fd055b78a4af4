summary: Roll a version out, region by region
schema:
  type: object
  required:
  - version
  - regions
  properties:
    version: {type: string}
    regions: {type: array, items: {type: object}}
value:
  modules:
  - id: regions
    value:
      type: forloopflow
      iterator: {type: javascript, expr: flow_input.regions}
      skip_failures: false
      modules:
      - id: hosts
        value:
          type: forloopflow
          iterator: {type: javascript, expr: 'results.close?.status === ''given_up'' ? flow_input.iter.value.hosts.slice(0, 1) : flow_input.iter.value.hosts'}
          skip_failures: false
          modules:
          - id: upgrade
            value:
              type: script
              path: f/fleet/upgrade_host
              input_transforms:
                region: {type: javascript, expr: flow_input.iter_parent.value.name}
                host: {type: javascript, expr: flow_input.iter.value.name}
                version: {type: javascript, expr: flow_input.version}
            skip_if: {expr: flow_input.iter.value.version === flow_input.version}
            continue_on_error: true
          - id: health
            value:
              type: script
              path: f/fleet/check_health
              input_transforms:
                region: {type: javascript, expr: flow_input.iter_parent.value.name}
                host: {type: javascript, expr: flow_input.iter.value.name}
            skip_if: {expr: flow_input.iter.value.version !== flow_input.version && results.upgrade.error}
            continue_on_error: true
            retry: {constant: {attempts: 1, seconds: 5}}
          - id: host_end
            value: {type: identity}
            stop_after_if: {expr: '!result.healthy', skip_if_stopped: false}
      - id: bad_version
        value:
          type: branchone
          branches:
          - expr: results.hosts.some(h => h.healthy === false || h.error?.message === 'no answer')
            modules:
            - id: undo
              value:
                type: forloopflow
                iterator: {type: javascript, expr: 'flow_input.iter.value.hosts.slice(0, results.hosts.length).filter(h => h.version !== flow_input.version).reverse()'}
                skip_failures: false
                modules:
                - id: roll_back
                  value:
                    type: script
                    path: f/fleet/roll_back
                    input_transforms:
                      region: {type: javascript, expr: flow_input.iter_parent.value.name}
                      host: {type: javascript, expr: flow_input.iter.value.name}
                      version: {type: javascript, expr: flow_input.iter.value.version}
          default: []
      - id: close
        value:
          type: script
          path: f/fleet/close_region
          input_transforms:
            region: {type: javascript, expr: flow_input.iter.value.name}
            status: {type: javascript, expr: 'results.hosts.some(h => h.healthy === false || h.error?.message === ''no answer'') ? ''halted'' : results.hosts.some(h => h.error?.message === ''upgrade refused'') ? ''given_up'' : results.hosts.length < flow_input.iter.value.hosts.length ? ''partial'' : ''done'''}
            upgraded: {type: javascript, expr: 'results.hosts.some(h => h.healthy === false || h.error?.message === ''no answer'') ? [] : flow_input.iter.value.hosts.slice(0, results.hosts.filter(h => h.healthy).length).filter(h => h.version !== flow_input.version).map(h => h.name)'}
      - id: region_end
        value: {type: identity}
        stop_after_if: {expr: result.status === 'halted', skip_if_stopped: false}
  - id: report
    value:
      type: script
      path: f/fleet/publish_report
      input_transforms:
        upgraded: {type: javascript, expr: results.regions.flatMap(r => r.upgraded)}
        unfinished: {type: javascript, expr: (done => flow_input.regions.map(r => r.name).filter(name => !done.includes(name)))(results.regions.filter(r => r.status === 'done').map(r => r.region))}
