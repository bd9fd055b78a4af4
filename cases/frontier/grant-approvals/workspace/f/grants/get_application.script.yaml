summary: An application, as {id, requested}
