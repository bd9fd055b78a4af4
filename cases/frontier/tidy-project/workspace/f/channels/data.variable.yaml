{value: '#data-ops', is_secret: false}
