summary: Tell a user about price drops on their watch list
schema:
  type: object
  required: [user]
  properties:
    user: {type: string}
value:
  modules:
    - id: watched
      value:
        type: script
        path: f/prices/list_watched
        input_transforms:
          user: {type: javascript, expr: flow_input.user}
    - id: each
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.watched}
        modules:
          - id: price
            value:
              type: script
              path: f/prices/get_price
              input_transforms:
                sku: {type: javascript, expr: flow_input.iter.value.sku}
          - id: compare
            value:
              type: rawscript
              language: bun
              content: |
                export async function main(item: any, price: any) {
                  return { sku: item.sku, was: item.cents, now: price.rules.findLast((rule) => rule.cents).cents };
                }
              input_transforms:
                item: {type: javascript, expr: flow_input.iter.value}
                price: {type: javascript, expr: results.price}
      stop_after_all_iters_if: {expr: result.every(p => p.now === p.was), skip_if_stopped: true}
    - id: digest
      value:
        type: script
        path: f/prices/send_digest
        input_transforms:
          user: {type: javascript, expr: flow_input.user}
          drops: {type: javascript, expr: results.each.filter(p => p.now * 10 <= p.was * 9)}
