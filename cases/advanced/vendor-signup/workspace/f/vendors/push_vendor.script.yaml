summary: Copy a vendor to a system. Returns {ok}
