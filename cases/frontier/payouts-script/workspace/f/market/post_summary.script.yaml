summary: Post the week's outcomes. Returns its arguments
