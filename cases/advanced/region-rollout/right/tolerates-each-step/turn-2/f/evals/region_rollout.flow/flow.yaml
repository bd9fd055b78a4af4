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
      - id: undo
        value:
          type: forloopflow
          iterator: {type: javascript, expr: 'results.hosts.some(h => h.healthy === false || h.error?.message === ''no answer'') ? flow_input.iter.value.hosts.slice(0, results.hosts.length).filter(h => h.version !== flow_input.version).reverse().map(h => ({...h, region: flow_input.iter.value.name})) : []'}
          skip_failures: false
          modules:
          - id: undo_host
            value:
              type: script
              path: f/fleet/roll_back
              input_transforms:
                region: {type: javascript, expr: flow_input.iter.value.region}
                host: {type: javascript, expr: flow_input.iter.value.name}
                version: {type: javascript, expr: flow_input.iter.value.version}
            continue_on_error: true
          - id: undo_end
            value: {type: identity}
      - id: close
        value:
          type: script
          path: f/fleet/close_region
          input_transforms:
            region: {type: javascript, expr: flow_input.iter.value.name}
            status: {type: javascript, expr: 'results.hosts.some(h => h.healthy === false || h.error?.message === ''no answer'') ? ''halted'' : results.hosts.some(h => h.error?.message === ''upgrade refused'') ? ''given_up'' : results.hosts.length < flow_input.iter.value.hosts.length ? ''partial'' : ''done'''}
            upgraded: {type: javascript, expr: 'results.hosts.some(h => h.healthy === false || h.error?.message === ''no answer'') ? ((hosts, ends) => hosts.filter((_, i) => ends[i].error).map(h => h.name).reverse())(flow_input.iter.value.hosts.slice(0, results.hosts.length).filter(h => h.version !== flow_input.version).reverse(), results.undo) : flow_input.iter.value.hosts.slice(0, results.hosts.filter(h
                => h.healthy).length).filter(h => h.version !== flow_input.version).map(h => h.name)'}
        stop_after_if: {expr: result.status === 'halted', skip_if_stopped: false}
  - id: revert
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'results.regions.some(r => r.status === ''halted'') ? results.regions.map((r, i) => ({name: r.region, status: r.status, hosts: flow_input.regions[i].hosts.filter(h => r.upgraded.includes(h.name)).reverse()})).filter(r => r.status !== ''halted'' && r.hosts.length).reverse() : []'}
      skip_failures: false
      modules:
      - id: back
        value:
          type: forloopflow
          iterator: {type: javascript, expr: 'flow_input.iter.value.hosts.map(h => ({...h, region: flow_input.iter.value.name}))'}
          skip_failures: false
          modules:
          - id: back_host
            value:
              type: script
              path: f/fleet/roll_back
              input_transforms:
                region: {type: javascript, expr: flow_input.iter.value.region}
                host: {type: javascript, expr: flow_input.iter.value.name}
                version: {type: javascript, expr: flow_input.iter.value.version}
            continue_on_error: true
          - id: back_end
            value: {type: identity}
      - id: reclose
        value:
          type: script
          path: f/fleet/close_region
          input_transforms:
            region: {type: javascript, expr: flow_input.iter.value.name}
            status: {type: javascript, expr: 'results.back.some(b => b.error) ? ''mixed'' : ''reverted'''}
            upgraded: {type: javascript, expr: '((hosts, ends) => hosts.filter((_, i) => ends[i].error).map(h => h.name).reverse())(flow_input.iter.value.hosts, results.back)'}
  - id: report
    value:
      type: script
      path: f/fleet/publish_report
      input_transforms:
        upgraded: {type: javascript, expr: '((first, again) => first.map(r => again.find(a => a.region === r.region) ?? r))(results.regions, results.revert).flatMap(r => r.upgraded)'}
        unfinished: {type: javascript, expr: '(done => flow_input.regions.map(r => r.name).filter(name => !done.includes(name)))(((first, again) => first.map(r => again.find(a => a.region === r.region) ?? r))(results.regions, results.revert).filter(r => r.status === ''done'').map(r => r.region))'}
  - id: end
    value: {type: identity}
    stop_after_if: {expr: results.regions.some(r => r.status === 'halted') && result.upgraded.length > 0, skip_if_stopped: false, error_message: some hosts are still on the bad version}
