summary: Reserve a loading dock. Returns {dock}
