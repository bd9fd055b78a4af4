summary: 'Leave an order to our staff. Returns {recover: true, queued, reason}, so that the run ends green and the shop does not send it again'
