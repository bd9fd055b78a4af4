summary: The list price of some items. Returns {cents}
