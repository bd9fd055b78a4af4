summary: Post an entry on top of the balance so far. Returns {balance, covered}; covered is false if the new balance is below 0
