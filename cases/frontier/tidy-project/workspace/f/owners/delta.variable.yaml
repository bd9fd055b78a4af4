{value: data, is_secret: false}
