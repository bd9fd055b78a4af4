summary: 'Ask support to take over. Returns {ticket, recover: true}'
