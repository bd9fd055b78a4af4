summary: List the snapshots that other projects share with this one. Gives {count, results}, where each is {id, used_by, tags}; used_by is an instance, or null.
