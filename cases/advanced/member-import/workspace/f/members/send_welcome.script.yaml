summary: Send a welcome mail. Returns {sent}, or fails
