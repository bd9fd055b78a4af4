summary: Find the contact who has a billing email. Returns {id}, the contact's own id, or null
