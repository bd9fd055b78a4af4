type: script
path: f/claims/decide
fields:
  books: {type: static, value: '$res:f/claims/books'}
