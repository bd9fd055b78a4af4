summary: Close a return. Returns its arguments, or fails
