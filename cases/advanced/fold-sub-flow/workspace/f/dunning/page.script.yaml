summary: Wake whoever is on call. Returns {paged}
