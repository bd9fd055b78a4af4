summary: Let a van leave. Returns its arguments
