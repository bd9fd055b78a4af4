summary: 'Open a ticket with IT. Returns {ticket, recover: true}, where ticket is its id'
