summary: List the addresses that no running instance uses now, which includes those of stopped instances. Gives {count, results}, where each is {id, tags}.
