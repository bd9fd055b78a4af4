summary: Close a request with the ids of its transfers. Returns its arguments
