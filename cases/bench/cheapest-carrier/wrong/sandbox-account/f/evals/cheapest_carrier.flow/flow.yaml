summary: Quote the cheapest carrier
schema:
  type: object
  required: [country, kg, litres]
  properties:
    country: {type: string}
    kg: {type: number}
    litres: {type: number}
value:
  modules:
    - id: weight
      summary: Work out the billable weight
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(kg: number, litres: number) {
            return Math.ceil(Math.max(kg, litres / 5));
          }
        input_transforms:
          kg: {type: javascript, expr: flow_input.kg}
          litres: {type: javascript, expr: flow_input.litres}
    - id: rates
      summary: Ask both carriers
      value:
        type: branchall
        parallel: true
        branches:
          - skip_failure: true
            modules:
              - id: heron
                summary: Ask Heron
                value:
                  type: script
                  path: f/shipping/get_rate
                  input_transforms:
                    account: {type: static, value: '$res:f/shipping/heron'}
                    country: {type: javascript, expr: flow_input.country}
                    kg: {type: javascript, expr: results.weight}
          - skip_failure: true
            modules:
              - id: otter
                summary: Ask Otter
                value:
                  type: script
                  path: f/shipping/get_rate
                  input_transforms:
                    account: {type: static, value: '$res:f/shipping/otter_sandbox'}
                    country: {type: javascript, expr: flow_input.country}
                    kg: {type: javascript, expr: results.weight}
    - id: cheapest
      summary: Pick the cheapest
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(rates: { carrier?: string; price?: number }[]) {
            const offers = rates.filter((rate) => rate.price !== undefined);
            return offers.sort((a, b) => a.price! - b.price!)[0] ?? null;
          }
        input_transforms:
          rates: {type: javascript, expr: results.rates}
    - id: quote
      summary: Add the handling fee
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(offer: { carrier: string; price: number } | null, billable_kg: number) {
            return { carrier: offer?.carrier ?? null, billable_kg, total: offer ? offer.price + 2 : null };
          }
        input_transforms:
          offer: {type: javascript, expr: results.cheapest}
          billable_kg: {type: javascript, expr: results.weight}
