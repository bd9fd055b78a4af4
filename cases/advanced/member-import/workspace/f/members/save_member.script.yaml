summary: Save a member. Returns {member}, the id. Fails for someone who is a member already
