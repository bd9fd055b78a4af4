summary: Mask the `buyer` of each order and keep its other fields. Leaves out the orders of people who asked to be forgotten. Returns {orders, count}, with
  the orders sorted by id
