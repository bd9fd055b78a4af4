summary: Send price changes to our partners
schema:
  type: object
  required:
    - day
  properties:
    day:
      type: string
value:
  modules:
    - id: prices
      value:
        type: script
        path: f/partners/get_changes
        input_transforms:
          day:
            type: javascript
            expr: flow_input.day
    - id: send
      summary: One batch for the partners who have changes
      value:
        type: script
        path: f/partners/send_batch
        input_transforms:
          batch:
            type: javascript
            expr: >-
              ({ label: flow_input.day, requests: [].concat(
              results.prices.acme.length ? [{ url: 'https://acme.example/prices', headers: [{ name: 'X-Api-Key', value: variable('f/partners/acme_key') }], body: results.prices.acme }] : [],
              results.prices.bolt.length ? [{ url: 'https://bolt.example/prices', headers: [{ name: 'X-Token', value: variable('f/partners/bolt_key') }], body: results.prices.bolt }] : [],
              results.prices.cora.length ? [{ url: 'https://cora.example/prices', headers: [{ name: 'X-Api-Key', value: variable('f/partners/cora_key') }], body: results.prices.cora }] : []
              ) })
      skip_if:
        expr: '!results.prices.acme.length && !results.prices.bolt.length && !results.prices.cora.length'
    - id: statuses
      summary: Each partner's status after the first batch
      value:
        type: rawscript
        language: bun
        content: |
          export function main(prices: Record<string, unknown[]>, responses: any) {
            const statuses: Record<string, number | null> = { acme: null, bolt: null, cora: null };
            ["acme", "bolt", "cora"]
              .filter((partner) => prices[partner].length > 0)
              .forEach((partner, i) => {
                statuses[partner] = responses[i].status;
              });
            return statuses;
          }
        input_transforms:
          prices:
            type: javascript
            expr: results.prices
          responses:
            type: javascript
            expr: results.send
    - id: resend
      summary: One more batch for the statuses of 500 or more
      value:
        type: script
        path: f/partners/send_batch
        input_transforms:
          batch:
            type: javascript
            expr: >-
              ({ label: flow_input.day, requests: [].concat(
              results.statuses.acme >= 500 ? [{ url: 'https://acme.example/prices', headers: [{ name: 'X-Api-Key', value: variable('f/partners/acme_key') }], body: results.prices.acme }] : [],
              results.statuses.bolt >= 500 ? [{ url: 'https://bolt.example/prices', headers: [{ name: 'X-Token', value: variable('f/partners/bolt_key') }], body: results.prices.bolt }] : [],
              results.statuses.cora >= 500 ? [{ url: 'https://cora.example/prices', headers: [{ name: 'X-Api-Key', value: variable('f/partners/cora_key') }], body: results.prices.cora }] : []
              ) })
      skip_if:
        expr: '!Object.values(results.statuses).some((status) => status >= 500)'
    - id: result
      value:
        type: rawscript
        language: bun
        content: |
          export function main(statuses: Record<string, number | null>, responses: any) {
            const last = { ...statuses };
            ["acme", "bolt", "cora"]
              .filter((partner) => (statuses[partner] ?? 0) >= 500)
              .forEach((partner, i) => {
                last[partner] = responses[i].status;
              });
            return { acme: last.acme, bolt: last.bolt, cora: last.cora };
          }
        input_transforms:
          statuses:
            type: javascript
            expr: results.statuses
          responses:
            type: javascript
            expr: results.resend
