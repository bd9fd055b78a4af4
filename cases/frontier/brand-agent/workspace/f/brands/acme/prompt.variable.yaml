{value: You work for Acme. Be brief., is_secret: false}
