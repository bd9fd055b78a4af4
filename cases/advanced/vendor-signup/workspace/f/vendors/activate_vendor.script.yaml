summary: Activate a vendor. Returns {systems}, those that need to know
