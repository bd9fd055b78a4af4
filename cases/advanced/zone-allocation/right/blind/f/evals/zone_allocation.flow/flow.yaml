summary: Find stock for an order
schema:
  type: object
  required:
    - order
  properties:
    order:
      type: string
value:
  modules:
    - id: order
      value:
        type: script
        path: f/stock/get_order
        input_transforms:
          id:
            type: javascript
            expr: flow_input.order
    - id: supplier
      value:
        type: script
        path: f/stock/order_from_supplier
        input_transforms:
          order:
            type: javascript
            expr: flow_input.order
          skus:
            type: javascript
            expr: results.order.lines.filter((l) => l.dropship).map((l) => l.sku)
      skip_if:
        expr: '!results.order.lines.some((l) => l.dropship)'
    - id: lines
      value:
        type: forloopflow
        iterator:
          type: javascript
          expr: results.order.lines.filter((l) => !l.dropship)
        skip_failures: false
        modules:
          - id: sites
            value:
              type: script
              path: f/stock/list_sites
              input_transforms:
                sku:
                  type: javascript
                  expr: flow_input.iter.value.sku
          - id: nearby
            summary: The sites in the order's zone
            value:
              type: rawscript
              language: bun
              content: |
                export function main(sites: { name: string; zone: string }[], zone: string) {
                  return sites.filter((s) => s.zone === zone);
                }
              input_transforms:
                sites:
                  type: javascript
                  expr: results.sites
                zone:
                  type: javascript
                  expr: results.order.zone
          - id: takes
            summary: Try the sites until one has enough
            value:
              type: forloopflow
              iterator:
                type: javascript
                expr: results.nearby
              skip_failures: false
              modules:
                - id: take
                  value:
                    type: script
                    path: f/stock/reserve
                    input_transforms:
                      site:
                        type: javascript
                        expr: flow_input.iter.value.name
                      sku:
                        type: javascript
                        expr: flow_input.iter_parent.value.sku
                      quantity:
                        type: javascript
                        expr: flow_input.iter_parent.value.quantity
            stop_after_if:
              expr: '!Array.isArray(result) && !result.short'
              skip_if_stopped: false
          - id: backorder
            value:
              type: script
              path: f/stock/backorder
              input_transforms:
                sku:
                  type: javascript
                  expr: flow_input.iter.value.sku
                quantity:
                  type: javascript
                  expr: flow_input.iter.value.quantity
            skip_if:
              expr: results.nearby.length > 0 && results.takes.some((t) => !t.short)
          - id: line
            value:
              type: rawscript
              language: bun
              content: |
                export function main(sku: string, takes: { site: string; short: boolean }[]) {
                  return { sku, site: takes.find((t) => !t.short)?.site ?? null };
                }
              input_transforms:
                sku:
                  type: javascript
                  expr: flow_input.iter.value.sku
                takes:
                  type: javascript
                  expr: 'results.nearby.length > 0 ? results.takes : []'
    - id: allocated
      summary: Skip the run if there is nothing to pick
      value:
        type: rawscript
        language: bun
        content: |
          export function main(lines: { sku: string; site: string | null }[]) {
            return lines ?? [];
          }
        input_transforms:
          lines:
            type: javascript
            expr: results.lines
      stop_after_if:
        expr: result.every((l) => l.site === null)
        skip_if_stopped: true
    - id: pick
      value:
        type: script
        path: f/stock/send_pick_list
        input_transforms:
          order:
            type: javascript
            expr: flow_input.order
          lines:
            type: javascript
            expr: results.allocated.filter((l) => l.site !== null)
