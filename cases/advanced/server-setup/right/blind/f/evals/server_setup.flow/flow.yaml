summary: Set up a server, and roll back on failure
schema:
  type: object
  required: [name]
  properties:
    name:
      type: string
    volumes:
      type: array
      default: []
      items:
        type: object
        properties:
          id:
            type: string
          gb:
            type: integer
    aliases:
      type: array
      default: []
      items:
        type: string
value:
  modules:
    - id: made
      summary: Create the new volumes
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: (flow_input.volumes ?? []).filter((v) => !v.id)
        modules:
          - id: create_volume
            continue_on_error: true
            skip_if:
              expr: flow_input.iter.index > 0 && !results.volume_reply?.id
            value:
              type: script
              path: f/cloud/create_volume
              input_transforms:
                gb: { type: javascript, expr: flow_input.iter.value.gb }
          - id: volume_reply
            value:
              type: identity
    - id: server
      continue_on_error: true
      skip_if:
        expr: (results.made ?? []).some((r) => r?.error)
      value:
        type: script
        path: f/cloud/create_server
        input_transforms:
          name: { type: javascript, expr: flow_input.name }
    - id: attached
      summary: Attach all the volumes
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: >-
            ((server, made, volumes) => server?.id
            ? volumes.map((v, i) => v.id || made[volumes.slice(0, i).filter((x) => !x.id).length].id)
            : [])(results.server, results.made ?? [], flow_input.volumes ?? [])
        modules:
          - id: attach_volume
            continue_on_error: true
            skip_if:
              expr: flow_input.iter.index > 0 && !results.attach_reply?.id
            value:
              type: script
              path: f/cloud/attach_volume
              input_transforms:
                server: { type: javascript, expr: results.server.id }
                volume: { type: javascript, expr: flow_input.iter.value }
          - id: attach_reply
            value:
              type: identity
    - id: dns
      summary: Register the name and the aliases
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: >-
            results.server?.id && !(results.attached ?? []).some((r) => r?.error)
            ? [flow_input.name, ...(flow_input.aliases ?? [])] : []
        modules:
          - id: register_dns
            continue_on_error: true
            skip_if:
              expr: >-
                flow_input.iter.index > 0 && !results.dns_reply?.id &&
                !(flow_input.iter.index > 1 && results.dns_reply?.error?.message?.includes('the name is taken'))
            value:
              type: script
              path: f/cloud/register_dns
              input_transforms:
                name: { type: javascript, expr: flow_input.iter.value }
                ip: { type: javascript, expr: results.server.ip }
          - id: dns_reply
            value:
              type: identity
    - id: removed
      summary: Rollback, remove the DNS records
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: >-
            ((dns) => dns.every((r, i) => r?.id || (i > 0 && r?.error?.message?.includes('the name is taken')))
            ? [] : dns.filter((r) => r?.id).map((r) => r.id).reverse())(results.dns ?? [])
        modules:
          - id: remove_dns
            continue_on_error: true
            value:
              type: script
              path: f/cloud/remove_dns
              input_transforms:
                record: { type: javascript, expr: flow_input.iter.value }
          - id: remove_reply
            value:
              type: identity
    - id: detached
      summary: Rollback, detach the volumes
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: >-
            ((dns, attached) => dns.length > 0 &&
            dns.every((r, i) => r?.id || (i > 0 && r?.error?.message?.includes('the name is taken')))
            ? [] : attached.filter((r) => r?.id).map((r) => r.id).reverse())(results.dns ?? [], results.attached ?? [])
        modules:
          - id: detach_volume
            continue_on_error: true
            value:
              type: script
              path: f/cloud/detach_volume
              input_transforms:
                attachment: { type: javascript, expr: flow_input.iter.value }
          - id: detach_reply
            value:
              type: identity
    - id: delete_server
      summary: Rollback, delete the server
      continue_on_error: true
      skip_if:
        expr: >-
          ((server, dns, detached) => !server?.id || detached.some((r) => r?.error) || (dns.length > 0 &&
          dns.every((r, i) => r?.id || (i > 0 && r?.error?.message?.includes('the name is taken'))))
          )(results.server, results.dns ?? [], results.detached ?? [])
      value:
        type: script
        path: f/cloud/delete_server
        input_transforms:
          server: { type: javascript, expr: results.server.id }
    - id: deleted
      summary: Rollback, delete the new volumes that are not still attached
      value:
        type: forloopflow
        parallel: false
        skip_failures: false
        iterator:
          type: javascript
          expr: >-
            ((dns, made, detached, places) => dns.length > 0 &&
            dns.every((r, i) => r?.id || (i > 0 && r?.error?.message?.includes('the name is taken')))
            ? []
            : made.filter((r, k) => r?.id && !detached[detached.length - 1 - places[k]]?.error).map((r) => r.id).reverse()
            )(results.dns ?? [], results.made ?? [], results.detached ?? [],
            (flow_input.volumes ?? []).flatMap((v, i) => v.id ? [] : [i]))
        modules:
          - id: delete_volume
            continue_on_error: true
            value:
              type: script
              path: f/cloud/delete_volume
              input_transforms:
                volume: { type: javascript, expr: flow_input.iter.value }
          - id: delete_reply
            value:
              type: identity
    - id: report
      stop_after_if:
        expr: result.left_behind.length > 0
        skip_if_stopped: false
        error_message: The rollback left resources behind. See the report.
      value:
        type: script
        path: f/cloud/file_report
        input_transforms:
          server:
            type: javascript
            expr: >-
              ((dns, server) => dns.length > 0 &&
              dns.every((r, i) => r?.id || (i > 0 && r?.error?.message?.includes('the name is taken')))
              ? server.id : null)(results.dns ?? [], results.server)
          taken:
            type: javascript
            expr: >-
              ((dns, aliases) => dns.length > 0 &&
              dns.every((r, i) => r?.id || (i > 0 && r?.error?.message?.includes('the name is taken')))
              ? aliases.filter((a, i) => dns[i + 1]?.error) : [])(results.dns ?? [], flow_input.aliases ?? [])
          reason:
            type: javascript
            expr: >-
              ((made, server, attached, dns) => [...made, server, ...attached,
              ...dns.filter((r, i) => !(i > 0 && r?.error?.message?.includes('the name is taken')))
              ].find((r) => r?.error)?.error.message ?? null
              )(results.made ?? [], results.server, results.attached ?? [], results.dns ?? [])
          left_behind:
            type: javascript
            expr: >-
              ((dns, removed, server, detached, dropped, deleted, made, places) => [
              ...dns.filter((r) => r?.id).map((r) => r.id).reverse().filter((id, i) => removed[i]?.error),
              ...(server?.id && (detached.some((r) => r?.error) || dropped?.error) ? [server.id] : []),
              ...made.map((r, k) => ({ id: r?.id, stuck: !!detached[detached.length - 1 - places[k]]?.error }))
              .filter((v) => v.id).reverse()
              .filter((v, i, all) => v.stuck || deleted[all.slice(0, i).filter((x) => !x.stuck).length]?.error)
              .map((v) => v.id)
              ])(results.dns ?? [], results.removed ?? [], results.server, results.detached ?? [],
              results.delete_server, results.deleted ?? [], results.made ?? [],
              (flow_input.volumes ?? []).flatMap((v, i) => v.id ? [] : [i]))
