summary: A day's price changes. Returns {acme, bolt, cora}, each a list
