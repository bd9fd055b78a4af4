summary: Gives its value.
