summary: Look a seller up in the sanctions lists. Returns {listed}, or fails
