summary: Price a parcel, as {cents}
schema:
  type: object
  properties:
    kg: {type: number}
    zone: {type: string, enum: [Home, Europe, World]}
    coupon: {type: string}
    extras: {type: array, items: {type: string}}
value:
  modules:
    - id: postage
      value:
        type: rawscript
        language: python3
        content: |
          import math

          MINIMUM = 900


          def main(kg: float, zone: str, minimum: int = MINIMUM):
              if kg > 30:
                  raise ValueError("too heavy for the post")
              cents = math.ceil(kg) * {"Home": 250, "Europe": 450, "World": 850}[zone]
              return {"cents": max(cents, minimum) if minimum else cents}
        input_transforms:
          kg: {type: javascript, expr: flow_input.kg}
          zone: {type: javascript, expr: flow_input.zone}
    - id: discounted
      value:
        type: branchone
        branches:
          - expr: flow_input.coupon !== ""
            modules:
              - id: discount
                value:
                  type: rawscript
                  language: python3
                  content: |
                    def main(cents: int, code: str):
                        percent = {"SPRING": 5, "STAFF": 25}[code.strip().upper()]
                        return {"cents": cents - round(cents * percent / 100)}
                  input_transforms:
                    cents: {type: javascript, expr: results.postage.cents}
                    code: {type: javascript, expr: flow_input.coupon}
        default: []
    - id: fees
      stop_after_if: {expr: '!result.offered', skip_if_stopped: false}
      value:
        type: forloopflow
        iterator: {type: javascript, expr: '["Handling", ...flow_input.extras]'}
        skip_failures: false
        modules:
          - id: fee
            value:
              type: rawscript
              language: bun
              content: |
                export function main(extra: string, zone: string) {
                  const offered = extra !== "Signature" || zone !== "World";
                  return { offered, cents: offered ? { Handling: 100, Saturday: 600, Signature: 200, Fragile: 350 }[extra] : 0 };
                }
              input_transforms:
                extra: {type: javascript, expr: flow_input.iter.value}
                zone: {type: javascript, expr: flow_input.zone}
    - id: total
      value:
        type: rawscript
        language: bun
        content: |
          export function main(postage: number, fees: { cents: number }[], vat = 20) {
            const net = fees.reduce((sum, fee) => sum + fee.cents, postage);
            return { cents: net + Math.round((net * vat) / 100) };
          }
        input_transforms:
          postage: {type: javascript, expr: results.discounted.cents}
          fees: {type: javascript, expr: results.fees}
          vat: {type: javascript, expr: 'flow_input.zone === "World" ? 0 : undefined'}
  failure_module:
    id: failure
    value:
      type: rawscript
      language: bun
      content: |
        export function main() {
          return { recover: true, cents: 5000 };
        }
      input_transforms: {}
