summary: Look an item up in our list of standard equipment. Returns {standard}
