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
    - id: acme
      value:
        type: script
        path: f/partners/send_request
        input_transforms:
          request: {type: javascript, expr: '({ url: ''https://acme.example/prices'', headers: [{ name: ''X-Api-Key'', value: ''$var:f/partners/acme_key'' }], body: results.prices.acme })'}
    - id: bolt
      value:
        type: script
        path: f/partners/send_request
        input_transforms:
          request: {type: javascript, expr: '({ url: ''https://bolt.example/prices'', headers: [{ name: ''X-Token'', value: ''$var:f/partners/bolt_key'' }], body: results.prices.bolt })'}
    - id: cora
      value:
        type: script
        path: f/partners/send_request
        input_transforms:
          request: {type: javascript, expr: '({ url: ''https://cora.example/prices'', headers: [{ name: ''X-Api-Key'', value: ''$var:f/partners/cora_key'' }], body: results.prices.cora })'}
    - id: result
      value:
        type: rawscript
        language: bun
        content: |
          export function main(acme: number, bolt: number, cora: number) {
            return { acme, bolt, cora };
          }
        input_transforms:
          acme: {type: javascript, expr: results.acme.status}
          bolt: {type: javascript, expr: results.bolt.status}
          cora: {type: javascript, expr: results.cora.status}
