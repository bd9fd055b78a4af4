summary: Ask finance for the margin of each order. Returns a list of cents, in the same order
