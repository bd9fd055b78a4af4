summary: Post the day's figures. Returns its arguments
