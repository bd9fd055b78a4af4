summary: List a project's volume backups from last night's inventory. Gives {count, results}, where each is {id, used_by, tags}; used_by is an instance, or null.
