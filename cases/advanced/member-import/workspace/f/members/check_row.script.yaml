summary: Check and tidy a row. Returns {ok, email}
