summary: Send the board a link to answer an application. Returns {message}
