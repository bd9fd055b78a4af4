summary: Mail a file. Returns {to}
