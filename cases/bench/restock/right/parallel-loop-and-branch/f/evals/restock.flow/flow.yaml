summary: Restock a warehouse
schema:
  type: object
  required: [warehouse, skus, target]
  properties:
    warehouse: {type: object, format: resource-warehouse}
    skus: {type: array, items: {type: string}}
    target: {type: integer}
value:
  modules:
    - id: unique
      summary: Remove repeated products
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(skus: string[]) {
            return [...new Set(skus)];
          }
        input_transforms:
          skus: {type: javascript, expr: flow_input.skus}
    - id: levels
      summary: Get every stock level
      value:
        type: forloopflow
        iterator: {type: javascript, expr: results.unique}
        parallel: true
        skip_failures: false
        modules:
          - id: level
            summary: Get the stock level
            value:
              type: script
              path: f/stock/get_level
              input_transforms:
                warehouse: {type: javascript, expr: flow_input.warehouse}
                sku: {type: javascript, expr: flow_input.iter.value}
    - id: short
      summary: Find what is short
      value:
        type: rawscript
        language: python3
        content: |
          def main(levels: list, target: int):
              available = [(level["sku"], level["on_hand"] - level["reserved"]) for level in levels]
              return [{"sku": sku, "quantity": target - count} for sku, count in available if count < target]
        input_transforms:
          levels: {type: javascript, expr: previous_result}
          target: {type: javascript, expr: flow_input.target}
    - id: decide
      summary: Order if anything is short
      value:
        type: branchone
        branches:
          - expr: 'results.short.length > 0'
            modules:
              - id: order
                summary: Place the order
                value:
                  type: script
                  path: f/stock/place_order
                  input_transforms:
                    warehouse: {type: javascript, expr: flow_input.warehouse}
                    lines: {type: javascript, expr: results.short}
        default:
          - id: nothing
            summary: Order nothing
            value:
              type: rawscript
              language: bun
              content: |
                export async function main() {
                  return [];
                }
              input_transforms: {}
