summary: Pay one seller
schema:
  type: object
  required: [seller, currency]
  properties:
    seller: {type: string}
    currency: {type: string}
value:
  modules:
    - id: balance
      value:
        type: script
        path: f/market/get_balance
        input_transforms:
          seller: {type: javascript, expr: flow_input.seller}
      stop_after_if:
        expr: result.cents < 1000
        skip_if_stopped: true
    - id: convert
      value:
        type: script
        path: f/market/convert
        input_transforms:
          seller: {type: javascript, expr: flow_input.seller}
          cents: {type: javascript, expr: results.balance.cents}
          currency: {type: javascript, expr: flow_input.currency}
      skip_if: {expr: flow_input.currency === 'EUR'}
      continue_on_error: true
    - id: screen
      value:
        type: script
        path: f/market/screen
        input_transforms:
          seller: {type: javascript, expr: flow_input.seller}
      retry:
        constant: {attempts: 1, seconds: 2}
      continue_on_error: true
      stop_after_if:
        expr: result.listed
        skip_if_stopped: false
        error_message: the seller is listed
    - id: transfer
      value:
        type: script
        path: f/market/transfer
        input_transforms:
          seller: {type: javascript, expr: flow_input.seller}
          amount: {type: javascript, expr: 'flow_input.currency === ''EUR'' ? results.balance.cents : results.convert.quote.amount'}
      retry:
        constant: {attempts: 2, seconds: 2}
  failure_module:
    id: failure
    value:
      type: script
      path: f/market/freeze
      input_transforms:
        seller: {type: javascript, expr: flow_input.seller}
