{value: archive@acme.example, is_secret: false}
