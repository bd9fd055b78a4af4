summary: The cheapest supplier of an item, as {supplier}
