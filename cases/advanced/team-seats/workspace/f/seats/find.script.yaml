summary: Look up a person. Returns {email, has_seat}, and fails on a bad address
