summary: Send treasury a link to approve this run. Returns {asked}
