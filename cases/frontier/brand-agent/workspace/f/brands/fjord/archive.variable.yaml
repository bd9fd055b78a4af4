{value: archive@fjord.example, is_secret: false}
