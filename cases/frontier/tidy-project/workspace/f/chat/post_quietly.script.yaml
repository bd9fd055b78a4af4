summary: Add a line to a channel's weekly digest.
