summary: Put doubtful orders in the warehouse's quarantine. Returns {count}
