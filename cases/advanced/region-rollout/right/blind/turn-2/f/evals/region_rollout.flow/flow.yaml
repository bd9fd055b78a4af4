summary: Roll a version out region by region
schema:
  type: object
  required: [version, regions]
  properties:
    version:
      type: string
    regions:
      type: array
      items:
        type: object
        properties:
          name: { type: string }
          hosts:
            type: array
            items:
              type: object
              properties:
                name: { type: string }
                version: { type: string }
value:
  modules:
    - id: each_region
      stop_after_if:
        expr: "result?.status === 'halted'"
        skip_if_stopped: false
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: flow_input.regions
        modules:
          - id: each_host
            summary: Only the first host if the region before was given up
            stop_after_if:
              expr: "!!result?.error || result?.healthy === false"
              skip_if_stopped: false
            value:
              type: forloopflow
              parallel: false
              skip_failures: false
              iterator:
                type: javascript
                expr: >-
                  ((region, careful) => (region.hosts ?? []).slice(0, careful ? 1 : undefined)
                  .map(h => ({region: region.name, host: h.name, had: h.version})))
                  (flow_input.iter.value, flow_input.iter.index > 0 && results.close?.status === 'given_up')
              modules:
                - id: upgrade
                  continue_on_error: true
                  skip_if:
                    expr: flow_input.iter.value.had === flow_input.version
                  value:
                    type: script
                    path: f/fleet/upgrade_host
                    input_transforms:
                      region: { type: javascript, expr: flow_input.iter.value.region }
                      host: { type: javascript, expr: flow_input.iter.value.host }
                      version: { type: javascript, expr: flow_input.version }
                - id: check
                  continue_on_error: true
                  skip_if:
                    expr: "flow_input.iter.value.had !== flow_input.version && !!results.upgrade?.error"
                  value:
                    type: script
                    path: f/fleet/check_health
                    input_transforms:
                      region: { type: javascript, expr: flow_input.iter.value.region }
                      host: { type: javascript, expr: flow_input.iter.value.host }
                - id: recheck
                  summary: One more try if the check threw
                  continue_on_error: true
                  skip_if:
                    expr: "(flow_input.iter.value.had !== flow_input.version && !!results.upgrade?.error) || !results.check?.error"
                  value:
                    type: script
                    path: f/fleet/check_health
                    input_transforms:
                      region: { type: javascript, expr: flow_input.iter.value.region }
                      host: { type: javascript, expr: flow_input.iter.value.host }
                - id: outcome
                  summary: Pass on the health, or the error, without failing
                  value:
                    type: identity
          - id: undo
            summary: If the version may be bad, roll back, newest first
            value:
              type: forloopflow
              parallel: false
              skip_failures: true
              iterator:
                type: javascript
                expr: >-
                  ((region, target, all, hosts = region.hosts ?? [], seen = hosts.length ? all : [], last = seen[seen.length - 1],
                  refused = last?.error?.step_id === 'upgrade' || String(last?.error?.message).includes('upgrade refused')) =>
                  last && !refused && last.healthy !== true
                  ? hosts.slice(0, seen.length).filter(h => h.version !== target).reverse()
                  .map(h => ({region: region.name, host: h.name, had: h.version}))
                  : [])
                  (flow_input.iter.value, flow_input.version, results.each_host)
              modules:
                - id: roll_back
                  value:
                    type: script
                    path: f/fleet/roll_back
                    input_transforms:
                      region: { type: javascript, expr: flow_input.iter.value.region }
                      host: { type: javascript, expr: flow_input.iter.value.host }
                      version: { type: javascript, expr: flow_input.iter.value.had }
          - id: close
            value:
              type: script
              path: f/fleet/close_region
              input_transforms:
                region: { type: javascript, expr: flow_input.iter.value.name }
                status:
                  type: javascript
                  expr: >-
                    ((hosts, all, seen = hosts.length ? all : [], last = seen[seen.length - 1],
                    refused = last?.error?.step_id === 'upgrade' || String(last?.error?.message).includes('upgrade refused')) =>
                    refused ? 'given_up'
                    : last && last.healthy !== true ? 'halted'
                    : seen.length < hosts.length ? 'partial' : 'done')
                    (flow_input.iter.value.hosts ?? [], results.each_host)
                upgraded:
                  type: javascript
                  expr: >-
                    ((hosts, target, all, undone, seen = hosts.length ? all : [], last = seen[seen.length - 1],
                    refused = last?.error?.step_id === 'upgrade' || String(last?.error?.message).includes('upgrade refused')) =>
                    (last && !refused && last.healthy !== true
                    ? hosts.slice(0, seen.length).filter(h => h.version !== target && !undone.some(u => u?.host === h.name))
                    : hosts.filter((h, i) => seen[i]?.healthy === true && h.version !== target)).map(h => h.name))
                    (flow_input.iter.value.hosts ?? [], flow_input.version, results.each_host, results.undo ?? [])
    - id: revert
      summary: After a halt, revert the earlier regions, latest first
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: >-
            ((given, closed) => closed.some(c => c?.status === 'halted')
            ? closed.map((c, i) => ({name: c.region, status: c.status,
            hosts: (given[i].hosts ?? []).filter(h => c.upgraded.includes(h.name))}))
            .filter(r => r.status !== 'halted' && r.hosts.length > 0).reverse()
            : [])
            (flow_input.regions, results.each_region ?? [])
        modules:
          - id: undo_earlier
            value:
              type: forloopflow
              parallel: false
              skip_failures: true
              iterator:
                type: javascript
                expr: "flow_input.iter.value.hosts.map(h => ({region: flow_input.iter.value.name, host: h.name, had: h.version})).reverse()"
              modules:
                - id: roll_back_earlier
                  value:
                    type: script
                    path: f/fleet/roll_back
                    input_transforms:
                      region: { type: javascript, expr: flow_input.iter.value.region }
                      host: { type: javascript, expr: flow_input.iter.value.host }
                      version: { type: javascript, expr: flow_input.iter.value.had }
          - id: close_again
            value:
              type: script
              path: f/fleet/close_region
              input_transforms:
                region: { type: javascript, expr: flow_input.iter.value.name }
                status:
                  type: javascript
                  expr: >-
                    ((hosts, undone) => hosts.every(h => undone.some(u => u?.host === h.name)) ? 'reverted' : 'mixed')
                    (flow_input.iter.value.hosts, results.undo_earlier)
                upgraded:
                  type: javascript
                  expr: >-
                    ((hosts, undone) => hosts.filter(h => !undone.some(u => u?.host === h.name)).map(h => h.name))
                    (flow_input.iter.value.hosts, results.undo_earlier)
    - id: publish
      value:
        type: script
        path: f/fleet/publish_report
        input_transforms:
          upgraded:
            type: javascript
            expr: >-
              ((closed, again) => closed.flatMap(c => (again.find(a => a.region === c.region) ?? c).upgraded))
              (results.each_region ?? [], results.revert ?? [])
          unfinished:
            type: javascript
            expr: >-
              ((given, closed, again) => given
              .filter((r, i) => (again.find(a => a.region === r.name) ?? closed[i])?.status !== 'done').map(r => r.name))
              (flow_input.regions, results.each_region ?? [], results.revert ?? [])
    - id: verdict
      summary: Fail if a rollback failed, else pass the report on
      skip_if:
        expr: >-
          (results.each_region ?? []).some(c => c?.status === 'halted') && results.publish.upgraded.length > 0
          ? (hosts => { throw new Error('Could not roll back ' + hosts.join(', ')) })(results.publish.upgraded)
          : false
      value:
        type: identity
