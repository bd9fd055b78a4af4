{value: K-77, is_secret: false}
