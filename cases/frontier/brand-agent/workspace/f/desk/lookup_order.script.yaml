summary: Look an order up in a shop.
