summary: Find a customer, current or archived, by their billing email, in any letter case. Returns {id}, or null
