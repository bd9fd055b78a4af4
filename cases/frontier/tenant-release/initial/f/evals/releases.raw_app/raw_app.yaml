summary: Releases
