summary: Temperature converter
