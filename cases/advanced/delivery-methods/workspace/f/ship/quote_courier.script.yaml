summary: Get an offer from the courier. Returns {offer}
