type: script
name: Adjust a product in the books
path: f/stock/adjust
