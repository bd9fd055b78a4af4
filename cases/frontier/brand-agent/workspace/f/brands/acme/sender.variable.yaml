{value: help@acme.example, is_secret: false}
