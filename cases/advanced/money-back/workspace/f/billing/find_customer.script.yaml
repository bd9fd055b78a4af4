summary: Find a current customer by their login email, in any letter case. Returns {id}, or null
