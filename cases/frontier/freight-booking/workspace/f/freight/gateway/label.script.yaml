summary: Get a pallet's label from the freight gateway. Returns {label}
