summary: Declare goods to customs through the freight gateway. Returns {reference}
