summary: Register a vendor, not yet active. Returns {record}
