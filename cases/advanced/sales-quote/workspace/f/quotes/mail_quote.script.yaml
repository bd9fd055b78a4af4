summary: Mail a saved quote
