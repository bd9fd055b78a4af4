summary: Draw the next quote number. Returns it as a string
