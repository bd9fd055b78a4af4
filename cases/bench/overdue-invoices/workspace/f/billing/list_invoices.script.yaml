summary: 'List all invoices, as {number, email, amount, due_on, paid}. due_on is YYYY-MM-DD and paid is a boolean'
schema:
  type: object
  required: [ledger]
  properties:
    ledger: {type: object, format: resource-ledger}
