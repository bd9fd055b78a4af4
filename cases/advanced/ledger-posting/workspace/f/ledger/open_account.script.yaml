summary: Open an account for posting. Returns {balance, entries}, with at least one entry {id, cents}
