summary: Close an account for the day. Returns its arguments
