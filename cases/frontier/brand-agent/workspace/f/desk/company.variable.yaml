{value: Acme, is_secret: false}
