summary: Add someone to a team. Returns {login, team}
