{value: web, is_secret: false}
