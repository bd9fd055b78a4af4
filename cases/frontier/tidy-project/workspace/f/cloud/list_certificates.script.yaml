summary: List a project's certificates from last night's inventory. Gives {count, results}, where each is {id, used_by, tags}; used_by is an instance, or null.
