description: The books of the retail company
resource_type: ledger
value:
  company: retail
  token: not-a-real-token
