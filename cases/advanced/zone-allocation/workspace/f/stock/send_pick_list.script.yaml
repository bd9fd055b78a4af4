summary: Send the warehouse a pick list. Returns its arguments
