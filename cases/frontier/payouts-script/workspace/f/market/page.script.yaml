summary: 'Page finance. Returns {recover: true}'
