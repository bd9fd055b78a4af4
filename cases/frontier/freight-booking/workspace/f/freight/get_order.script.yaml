summary: An order, as {customer, pallets, abroad, cents}
