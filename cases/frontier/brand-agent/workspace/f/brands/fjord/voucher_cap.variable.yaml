{value: '15000', is_secret: false}
