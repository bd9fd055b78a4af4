{value: '1000', is_secret: false}
