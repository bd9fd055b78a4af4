summary: Publish a round's awards. Returns {round, awards}
