summary: Archive messages. Returns {archived}, their number
