summary: Trip length
