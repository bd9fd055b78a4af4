summary: 'Tell the sender of a mail why we could not take it. Returns {recover: true}'
