summary: Send the manager a link to approve a request
