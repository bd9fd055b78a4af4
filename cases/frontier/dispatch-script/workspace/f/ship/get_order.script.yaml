summary: 'Get an order: {placed_at, country, customer: {name, company}, lines: [{name, grams, cents, quantity, options}]}. company is {vat}, or null.'
