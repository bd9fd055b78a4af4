type: script
name: List the products of a site
path: f/stock/list_products
