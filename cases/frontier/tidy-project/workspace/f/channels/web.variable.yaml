{value: '#web-ops', is_secret: false}
