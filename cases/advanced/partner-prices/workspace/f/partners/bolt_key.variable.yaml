value: key-b-62
is_secret: true
