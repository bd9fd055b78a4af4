summary: Transfer money. Returns {transfer}, its id
