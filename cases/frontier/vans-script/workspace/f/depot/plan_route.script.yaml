summary: Plan a van's round. Returns {route}, or fails
