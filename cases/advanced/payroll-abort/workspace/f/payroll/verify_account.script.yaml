summary: Verify an employee's bank account. Returns {ok}, or fails
