summary: 'Tell HR that someone is set up. Returns {login, ready: true}'
