value: key-a-51
is_secret: true
