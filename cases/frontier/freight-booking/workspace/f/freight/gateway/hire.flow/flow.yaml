summary: Hire a haulier through the freight gateway. Returns {booking}, or fails with the gateway's error, and then nothing is booked
schema:
  type: object
  required: [address, kg]
  properties:
    address: {type: string}
    kg: {type: number}
value:
  modules:
    - id: quote
      value:
        type: script
        path: f/freight/gateway/quote
        input_transforms:
          address: {type: javascript, expr: flow_input.address}
          kg: {type: javascript, expr: flow_input.kg}
    - id: accept
      value:
        type: script
        path: f/freight/gateway/accept
        input_transforms:
          offer: {type: javascript, expr: results.quote.offer}
