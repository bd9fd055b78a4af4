{value: help@fjord.example, is_secret: false}
