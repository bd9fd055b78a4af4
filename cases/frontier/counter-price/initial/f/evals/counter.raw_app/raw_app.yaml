summary: Post counter
