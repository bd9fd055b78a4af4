summary: List the buckets that no running instance uses now, which includes those of stopped instances. Gives {count, results}, where each is {id, tags}.
