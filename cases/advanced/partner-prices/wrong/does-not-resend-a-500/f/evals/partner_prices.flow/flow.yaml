summary: Send price changes to our partners
schema:
  type: object
  required: [day]
  properties:
    day: {type: string}
value:
  modules:
    - id: prices
      value:
        type: script
        path: f/partners/get_changes
        input_transforms:
          day: {type: javascript, expr: flow_input.day}
    - id: first
      value:
        type: script
        path: f/partners/send_batch
        input_transforms:
          batch: {type: javascript, expr: '({ label: flow_input.day, requests: [{ url: ''https://acme.example/prices'', headers: [{ name: ''X-Api-Key'', value: variable(''f/partners/acme_key'') }], body: results.prices.acme }, { url: ''https://bolt.example/prices'', headers: [{ name: ''X-Token'', value: variable(''f/partners/bolt_key'') }], body: results.prices.bolt }, { url: ''https://cora.example/prices'', headers: [{ name: ''X-Api-Key'', value: variable(''f/partners/cora_key'') }], body: results.prices.cora }].filter((r) => r.body.length) })'}
      skip_if: {expr: '!Object.values(results.prices).some((list) => list.length)'}
    - id: second
      value:
        type: script
        path: f/partners/send_batch
        input_transforms:
          batch: {type: javascript, expr: '((first, all) => ({ label: flow_input.day, requests: all.filter((_, i) => first[i].status > 500) }))(results.first, [{ url: ''https://acme.example/prices'', headers: [{ name: ''X-Api-Key'', value: variable(''f/partners/acme_key'') }], body: results.prices.acme }, { url: ''https://bolt.example/prices'', headers: [{ name: ''X-Token'', value: variable(''f/partners/bolt_key'') }], body: results.prices.bolt }, { url: ''https://cora.example/prices'', headers: [{ name: ''X-Api-Key'', value: variable(''f/partners/cora_key'') }], body: results.prices.cora }].filter((r) => r.body.length))'}
      skip_if: {expr: '!Object.values(results.prices).some((list) => list.length) || !results.first.some((r) => r.status > 500)'}
    - id: result
      value:
        type: rawscript
        language: bun
        content: |
          export function main(batches: unknown[]) {
            const statuses: Record<string, number | null> = { acme: null, bolt: null, cora: null };
            for (const { url, status } of batches.filter(Array.isArray).flat()) statuses[new URL(url).hostname.split(".")[0]] = status;
            return statuses;
          }
        input_transforms:
          batches: {type: javascript, expr: '[results.first, results.second]'}
