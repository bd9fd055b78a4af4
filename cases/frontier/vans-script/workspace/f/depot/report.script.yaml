summary: Post which vans left. Returns its arguments
