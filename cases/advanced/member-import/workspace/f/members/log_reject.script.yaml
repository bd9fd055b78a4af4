summary: Log a rejected row. Returns {logged}
