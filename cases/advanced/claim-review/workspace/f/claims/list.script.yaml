summary: List the open claims, as {id, person, team}
