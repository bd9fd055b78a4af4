summary: Which of these fields a reader may not see. Returns a list of them, sorted by name
