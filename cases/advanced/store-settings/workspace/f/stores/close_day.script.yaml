summary: Close a day, so that it is not fetched again. Returns {closed}
