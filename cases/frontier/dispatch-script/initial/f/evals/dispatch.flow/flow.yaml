summary: Dispatch an order
schema:
  type: object
  required: [order_id]
  properties:
    order_id: {type: string}
    rush: {type: boolean, default: false}
    copies: {type: integer, default: 1}
value:
  modules:
  - id: order
    value:
      type: script
      path: f/ship/get_order
      input_transforms:
        id: {type: javascript, expr: flow_input.order_id}
  - id: rates
    value:
      type: script
      path: f/ship/get_rates
      input_transforms:
        country: {type: javascript, expr: results.order.country}
        grams: {type: javascript, expr: 'results.order.lines.reduce((sum, l) => sum + l.grams * l.quantity, 0)'}
        contract: {type: javascript, expr: await variable('f/ship/contract')}
        depot: {type: javascript, expr: resource('f/ship/depot').code}
  - id: label
    value:
      type: script
      path: f/ship/buy_label
      input_transforms:
        order: {type: javascript, expr: flow_input.order_id}
        carrier: {type: javascript, expr: 'results.rates.toSorted((a, b) => flow_input.rush ? a.days - b.days : a.cents - b.cents)[0].carrier'}
        backup: {type: javascript, expr: 'results.rates[1].carrier'}
        vat: {type: javascript, expr: results.order.customer.company.vat}
        sender: {type: javascript, expr: (await resource('f/ship/depot')).address}
        signature: {type: javascript, expr: results.order.lines.some(l => l.cents >= 50000)}
        customs: {type: javascript, expr: '`Goods: ${results.order.lines.map(l => `${l.name};`).join(" ")}`'}
  - id: slip
    value:
      type: script
      path: f/ship/print_slip
      input_transforms:
        tracking: {type: javascript, expr: previous_result.tracking}
        date: {type: javascript, expr: new Date(results.order.placed_at).toLocaleDateString()}
        lines: {type: javascript, expr: 'results.order.lines.toSorted((a, b) => a.name.localeCompare(b.name)).map(l => [`${l.quantity} x ${l.name}`, ...Object.values(l.options)].join('',
            ''))'}
        total: {type: javascript, expr: '(results.order.lines.reduce((sum, l) => sum + l.cents * l.quantity, 0) / 100).toLocaleString(''en-US'') + '' EUR'''}
        footer: {type: javascript, expr: variable('f/ship/footer')}
        copies: {type: javascript, expr: flow_input.copies}
