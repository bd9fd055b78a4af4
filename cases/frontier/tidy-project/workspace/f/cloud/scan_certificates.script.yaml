summary: List a project's certificates as they are now. Gives {count, results}, where each is {id, used_by, tags}; used_by is an instance, or null.
