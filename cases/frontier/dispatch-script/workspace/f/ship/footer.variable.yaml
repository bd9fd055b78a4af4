{value: Thank you, is_secret: false}
