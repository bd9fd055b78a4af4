summary: The deposit on a total. Returns {cents}
