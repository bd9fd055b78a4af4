summary: Find stock for an order
schema:
  type: object
  required: [order]
  properties:
    order: {type: string}
value:
  modules:
    - id: order
      value:
        type: script
        path: f/stock/get_order
        input_transforms:
          id: {type: javascript, expr: flow_input.order}
    - id: supplier
      value:
        type: script
        path: f/stock/order_from_supplier
        input_transforms:
          order: {type: javascript, expr: flow_input.order}
          skus: {type: javascript, expr: results.order.lines.filter((l) => l.dropship).map((l) => l.sku)}
      skip_if: {expr: results.order.lines.filter((l) => l.dropship).length === 0}
    - id: anything
      value: {type: identity}
      stop_after_if: {expr: results.order.lines.every((l) => l.dropship), skip_if_stopped: true}
    - id: lines
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.order.lines.filter((l) => !l.dropship)}
        skip_failures: false
        modules:
          - id: sites
            value:
              type: script
              path: f/stock/list_sites
              input_transforms:
                sku: {type: javascript, expr: flow_input.iter.value.sku}
          - id: takes
            summary: Try the sites until one has enough
            value:
              type: forloopflow
              iterator: {type: javascript, expr: ((zone) => previous_result.filter((s) => s.zone === zone))(results.order.zone)}
              skip_failures: false
              modules:
                - id: take
                  value:
                    type: script
                    path: f/stock/reserve
                    input_transforms:
                      site: {type: javascript, expr: flow_input.iter.value.name}
                      sku: {type: javascript, expr: flow_input.iter_parent.value.sku}
                      quantity: {type: javascript, expr: flow_input.iter_parent.value.quantity}
            stop_after_if: {expr: result.short === false, skip_if_stopped: false}
          - id: backorder
            value:
              type: script
              path: f/stock/backorder
              input_transforms:
                sku: {type: javascript, expr: flow_input.iter.value.sku}
                quantity: {type: javascript, expr: flow_input.iter.value.quantity}
            skip_if: {expr: results.takes.some((t) => !t.short)}
          - id: line
            value:
              type: rawscript
              language: bun
              content: |
                export function main(sku: string, takes: { site: string; short: boolean }[]) {
                  return { sku, site: takes.find((t) => !t.short)?.site ?? null };
                }
              input_transforms:
                sku: {type: javascript, expr: flow_input.iter.value.sku}
                takes: {type: javascript, expr: results.takes}
      stop_after_all_iters_if: {expr: result.every((l) => l.site === null), skip_if_stopped: true}
    - id: pick
      value:
        type: script
        path: f/stock/send_pick_list
        input_transforms:
          order: {type: javascript, expr: flow_input.order}
          lines: {type: javascript, expr: results.lines.filter((l) => l.site !== null)}
