summary: Cool a van's hold. Returns {degrees}, or fails
