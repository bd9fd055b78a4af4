description: The books of the wholesale company
resource_type: ledger
value:
  company: wholesale
  token: not-a-real-token
