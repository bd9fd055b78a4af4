summary: Set up a server, or leave nothing behind
schema:
  type: object
  required:
  - name
  - volumes
  - aliases
  properties:
    name: {type: string}
    volumes: {type: array, items: {type: object}}
    aliases: {type: array, items: {type: string}}
value:
  modules:
  - id: created
    value:
      type: forloopflow
      iterator: {type: javascript, expr: flow_input.volumes.filter(v => !v.id)}
      skip_failures: false
      modules:
      - id: create
        value:
          type: script
          path: f/cloud/create_volume
          input_transforms:
            gb: {type: javascript, expr: flow_input.iter.value.gb}
    continue_on_error: true
  - id: server
    value:
      type: script
      path: f/cloud/create_server
      input_transforms:
        name: {type: javascript, expr: flow_input.name}
    skip_if: {expr: results.created.some(r => r.error)}
    continue_on_error: true
  - id: attached
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'results.created.some(r => r.error) || results.server.error ? [] : (made => flow_input.volumes.map((v, i) => v.id ?? made[flow_input.volumes.slice(0, i).filter(w => !w.id).length].id))(results.created)'}
      skip_failures: false
      modules:
      - id: attach
        value:
          type: script
          path: f/cloud/attach_volume
          input_transforms:
            server: {type: javascript, expr: results.server.id}
            volume: {type: javascript, expr: flow_input.iter.value}
    continue_on_error: true
  - id: names
    value:
      type: forloopflow
      iterator: {type: javascript, expr: 'results.created.some(r => r.error) || results.server.error || results.attached.some(r => r.error) ? [] : [flow_input.name, ...flow_input.aliases]'}
      skip_failures: false
      modules:
      - id: register
        value:
          type: script
          path: f/cloud/register_dns
          input_transforms:
            name: {type: javascript, expr: flow_input.iter.value}
            ip: {type: javascript, expr: results.server.ip}
        continue_on_error: true
      - id: registered
        value: {type: identity}
        stop_after_if: {expr: '!!result.error && (flow_input.iter.index === 0 || result.error.message !== ''the name is taken'')', skip_if_stopped: false}
  - id: all_well
    value:
      type: branchone
      branches:
      - expr: '![...results.created, results.server, ...results.attached, ...results.names.filter((r, i) => r.error && (i === 0 || r.error.message !== ''the name is taken''))].find(r => r?.error)?.error.message'
        modules:
        - id: report_ok
          value:
            type: script
            path: f/cloud/file_report
            input_transforms:
              server: {type: javascript, expr: results.server.id}
              taken: {type: javascript, expr: '(ends => [flow_input.name, ...flow_input.aliases].filter((_, i) => ends[i]?.error))(results.names)'}
              reason: {type: javascript, expr: 'null'}
              left_behind: {type: javascript, expr: '[]'}
      default: []
    stop_after_if: {expr: '![...results.created, results.server, ...results.attached, ...results.names.filter((r, i) => r.error && (i === 0 || r.error.message !== ''the name is taken''))].find(r => r?.error)?.error.message', skip_if_stopped: false}
  - id: removed
    value:
      type: forloopflow
      iterator: {type: javascript, expr: results.names.filter(r => !r.error).map(r => r.id).reverse()}
      skip_failures: true
      modules:
      - id: remove
        value:
          type: script
          path: f/cloud/remove_dns
          input_transforms:
            record: {type: javascript, expr: flow_input.iter.value}
  - id: detached
    value:
      type: forloopflow
      iterator: {type: javascript, expr: results.attached.filter(r => !r.error).map(r => r.id).reverse()}
      skip_failures: true
      modules:
      - id: detach
        value:
          type: script
          path: f/cloud/detach_volume
          input_transforms:
            attachment: {type: javascript, expr: flow_input.iter.value}
  - id: server_deleted
    value:
      type: script
      path: f/cloud/delete_server
      input_transforms:
        server: {type: javascript, expr: results.server.id}
    skip_if: {expr: results.created.some(r => r.error) || results.server.error || results.detached.some(r => r.error)}
    continue_on_error: true
  - id: deleted
    value:
      type: forloopflow
      iterator: {type: javascript, expr: '((ids, stuck) => ids.filter(id => !stuck.includes(id)))(results.created.filter(r => !r.error).map(r => r.id).reverse(), ((ids, ends) => ids.slice(0, ends.length).reverse().filter((_, i) => ends[i].error))(results.created.some(r => r.error) || results.server.error ? [] : (made => flow_input.volumes.map((v, i) => v.id ?? made[flow_input.volumes.slice(0, i).filter(w
          => !w.id).length].id))(results.created), results.detached))'}
      skip_failures: true
      modules:
      - id: delete
        value:
          type: script
          path: f/cloud/delete_volume
          input_transforms:
            volume: {type: javascript, expr: flow_input.iter.value}
  - id: report
    value:
      type: script
      path: f/cloud/file_report
      input_transforms:
        server: {type: javascript, expr: 'null'}
        taken: {type: javascript, expr: '[]'}
        reason: {type: javascript, expr: '[...results.created, results.server, ...results.attached, ...results.names.filter((r, i) => r.error && (i === 0 || r.error.message !== ''the name is taken''))].find(r => r?.error)?.error.message'}
        left_behind: {type: javascript, expr: '((records, removed, server, volumes, tried, deleted) => [ ...records.filter((_, i) => removed[i].error), ...server, ...volumes.filter(id => !tried.includes(id) || deleted[tried.indexOf(id)].error), ])( results.names.filter(r => !r.error).map(r => r.id).reverse(), results.removed, !(results.created.some(r => r.error) || results.server.error) && (results.detached.some(r
            => r.error) || results.server_deleted.error) ? [results.server.id] : [], results.created.filter(r => !r.error).map(r => r.id).reverse(), ((ids, stuck) => ids.filter(id => !stuck.includes(id)))(results.created.filter(r => !r.error).map(r => r.id).reverse(), ((ids, ends) => ids.slice(0, ends.length).reverse().filter((_, i) => ends[i].error))(results.created.some(r => r.error) || results.server.error
            ? [] : (made => flow_input.volumes.map((v, i) => v.id ?? made[flow_input.volumes.slice(0, i).filter(w => !w.id).length].id))(results.created), results.detached)), results.deleted )'}
    stop_after_if: {expr: result.left_behind.length > 0, skip_if_stopped: false, error_message: something was left behind}
