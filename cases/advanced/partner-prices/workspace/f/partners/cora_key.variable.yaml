value: key-c-73
is_secret: true
