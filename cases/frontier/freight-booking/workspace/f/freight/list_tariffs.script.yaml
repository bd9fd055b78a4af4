summary: The tariff codes of an order's goods, as a list
