summary: List the volume backups that no running instance uses now, which includes those of stopped instances. Gives {count, results}, where each is {id, tags}.
