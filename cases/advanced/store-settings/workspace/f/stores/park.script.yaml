summary: Leave orders in the warehouse's inbox, for its staff to load by hand. Returns {ticket, count}
