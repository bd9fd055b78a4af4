summary: Get a haulier's offer from the freight gateway. Returns {offer}
