summary: Fetch a store's orders of one day, newest first, as a list of {id, buyer, cents}
