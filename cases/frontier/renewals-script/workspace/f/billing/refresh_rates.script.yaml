summary: Fetch the day's exchange rates. Returns {rates}, or fails
