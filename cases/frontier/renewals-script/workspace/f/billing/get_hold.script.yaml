summary: Whether finance has put billing on hold for a day. Returns {on_hold}
