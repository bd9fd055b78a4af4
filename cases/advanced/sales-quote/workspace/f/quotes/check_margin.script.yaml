summary: Whether we earn enough on these items at this net price. Returns {ok}
