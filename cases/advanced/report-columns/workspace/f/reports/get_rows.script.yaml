summary: A report's rows, as a list of objects
